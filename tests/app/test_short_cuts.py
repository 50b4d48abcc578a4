"""What is done only for speed must change nothing that a visitor sees."""

import mmap
import platform
import subprocess
import sys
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


def test_pygame_starts_without_numpy_which_can_still_be_imported_later(tmp_path):
    (tmp_path / "numpy.py").write_text("print('numpy')")
    script = (
        f"import sys; sys.path.insert(0, {str(tmp_path)!r});"
        "from hardware.lean_pygame import import_pygame;"
        "import_pygame(); print('pygame' in sys.modules); import numpy"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["True", "numpy"], "")
