"""Gives freed memory back to the system."""

import ctypes
import sys


def release_free_memory() -> None:
    """glibc would keep the megabytes that a solver has used. Other C libraries lack this call."""
    if sys.platform == "linux" and hasattr(libc := ctypes.pythonapi, "malloc_trim"):
        libc.malloc_trim(0)
