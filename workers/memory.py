"""Keeps a worker's resident memory flat."""

import ctypes
import time

SECONDS = 3  # the next batch must fault its pages in again, so not after each


class Trimmer:
    """Gives back the freed heap, which glibc keeps wherever a cached kernel lies above it."""

    def __init__(self) -> None:
        self._trim = getattr(ctypes.CDLL(None), "malloc_trim", None)  # only glibc has it
        self._last = time.monotonic()

    def trim_if_due(self) -> None:
        if self._trim and time.monotonic() - self._last >= SECONDS:
            self._trim(0)
            self._last = time.monotonic()
