"""The soak itself runs outside these tests. A short one shows that it still fits the loop."""

import sys

import pytest

from tools.soak.year import live_a_year


@pytest.mark.skipif(sys.platform != "linux", reason="the soak reads its memory from /proc")
def test_a_short_soak_finds_no_fault(tmp_path, capfd):
    live_a_year(100, seed=1, path=tmp_path / "records.db")
    assert "all in the records" in capfd.readouterr().out
