"""A solver's memory is given back, so that the exhibit can run for months."""

import mmap
import platform
from pathlib import Path

import pytest


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc keeps freed memory")
def test_memory_that_was_freed_goes_back_to_the_system_after_a_visit(cabinet):
    def megabytes():
        return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 2**20

    cabinet.press("go", "row2", "go")
    blocks = [b"x" * size for size in [20_000] * 2000]
    blocks = blocks[::100]  # those that remain stop glibc from shrinking the heap by itself
    before = megabytes()
    cabinet.wait(70)
    assert cabinet.phase == "attract"
    assert before - megabytes() > 20
