"""The worksheet functions, answered by one child that lives as long as LibreOffice does."""

import threading
import time

from endcycle_office import Trouble
from endcycle_office.child import Child

_SECONDS_BEFORE_RETRY = 10


class Functions:
    def __init__(self, settings):
        self._settings = settings
        self._child = None
        self._lock = threading.Lock()
        self._failure, self._retry_at = "", 0.0

    def call(self, name, arguments):
        """A value, or rows of values. A fault is a text that starts with #."""
        with self._lock:
            # Otherwise a broken installation would be started, and waited for, once for every cell.
            if time.monotonic() < self._retry_at:
                return self._failure
            try:
                self._child = self._child or Child(self._settings, "functions")
                self._child.send([name, *arguments])
                result = self._child.receive()
            except Trouble as trouble:
                if self._child:
                    self._child.close()
                self._child, self._failure = None, f"#{trouble}"
                self._retry_at = time.monotonic() + _SECONDS_BEFORE_RETRY
                return self._failure
        return tuple(map(tuple, result)) if isinstance(result, list) else result
