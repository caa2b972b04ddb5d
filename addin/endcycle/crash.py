"""What happens to an error that nobody foresaw: a plain sentence for the person, and the traceback in a log."""

from datetime import datetime


def log_crash(error: BaseException) -> str:
    """The sentence to show."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'A file'} could not be used: {error.strerror}."
    import traceback

    from platformdirs import user_log_path

    sentence = f"End Cycle met an error of its own ({type(error).__name__}). Press Refresh to see where things stand."
    try:
        log = user_log_path("endcycle", appauthor=False, ensure_exists=True) / "errors.log"
        with log.open("a", encoding="utf-8") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{''.join(traceback.format_exception(error))}\n")
    except OSError:
        return sentence
    return f"{sentence} To report it, send {log}."
