"""End Cycle's own Python, as a child process that is spoken to in lines of JSON."""

import contextlib
import json
import os
import queue
import subprocess
import tempfile
import threading
from pathlib import Path

from endcycle_office import Trouble

_REPAIR = 'Run "endcycle install" again, then restart LibreOffice. If that does not help, run "endcycle doctor".'


def settings():
    """What `endcycle install` knew: the command that starts the child, the version and the functions' help."""
    return json.loads(Path(__file__).with_name("settings.json").read_text(encoding="utf-8"))


class Child:
    def __init__(self, settings, *arguments):
        self._patience = settings["patience"]
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        command = [*settings["command"], settings["version"], *arguments]
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                # These two point at LibreOffice's own Python.
                env={name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "PYTHONHOME")},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            self._errors.close()
            raise Trouble(f"End Cycle's Python, {command[0]}, cannot be started: {error.strerror}. {_REPAIR}") from None
        # A pipe cannot be read with a time-out on Windows, and a queue can.
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with self._process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(b"")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._errors.close()

    def errors(self):
        self._errors.seek(0)
        return self._errors.read().decode("utf-8", "replace")[-4000:].strip()

    def send(self, message):
        # If the child has gone, `receive` says why.
        with contextlib.suppress(OSError):
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()

    def receive(self):
        try:
            line = self._lines.get(timeout=self._patience)
        except queue.Empty:
            raise Trouble(
                f"End Cycle gave no answer for {self._patience} seconds, so it was stopped. Press Refresh to see where"
                ' things stand. If it happens again, run "endcycle doctor".'
            ) from None
        try:
            return json.loads(line)
        except ValueError:
            cause = self.errors().rpartition("\n")[2] or line.decode("utf-8", "replace").strip() or "it gave no reason"
            raise Trouble(f"End Cycle's Python stopped: {cause.rstrip('.')}. {_REPAIR}") from None

    def serve(self, *parts):
        """Answer the child's calls until it says that it has finished."""
        for call in iter(self.receive, None):
            self.send(answer(parts, call))


def answer(parts, call):
    """The reply to a call of the host port, from whichever part has the method."""
    method, *arguments = call
    try:
        return {"result": next(getattr(part, method) for part in parts if hasattr(part, method))(*arguments)}
    except Trouble as trouble:
        return {"refusal": str(trouble)}
    except Exception:
        import traceback

        return {"error": traceback.format_exc()}
