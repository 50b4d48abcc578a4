import sys

import pytest

from kiosk.errors import Fault
from kiosk.system.machine import Machine


def test_a_command_gives_its_output_and_no_shell_reads_its_words():
    echo = "import sys; print(sys.argv[1])"
    assert Machine().run(sys.executable, "-c", echo, "$HOME; a b") == "$HOME; a b\n"


def test_a_command_that_fails_or_is_missing_is_one_fault(tmp_path):
    with pytest.raises(Fault, match=r"failed: NOT ALLOWED$"):
        Machine().run(sys.executable, "-c", "raise SystemExit('not allowed'.upper())")
    with pytest.raises(Fault, match=r"Cannot run .*absent"):
        Machine().run(str(tmp_path / "absent"))
