"""One action at a time for each workbook. The system frees the lock if its holder dies."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path

from endcycle.refusal import Refusal


@contextmanager
def locked(identity: str) -> Iterator[None]:
    # A lock file beside the workbook would litter a club's folder, and a workbook on OneDrive has no folder.
    folder = Path(os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    path = folder / "endcycle" / f"{blake2b(os.fsencode(identity), digest_size=12).hexdigest()}.lock"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            raise Refusal("End Cycle is still working on this workbook, so this click did nothing.") from None
        yield
