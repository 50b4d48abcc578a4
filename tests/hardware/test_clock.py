import pytest

from hardware.system.clock import clock_is_right, set_by_network

NOW = 1_800_000_000


@pytest.mark.parametrize(
    ("system", "chip", "right"),
    [
        (NOW, NOW - 2, True),
        (NOW, None, False),
        (NOW, "", False),
        (NOW, 40, False),  # a Pi 5 with no battery, whose system goes on from its last shutdown
        (40, 40, False),
        (NOW - 12 * 3600, NOW, False),  # the chip is right, but the system was not set from it
    ],
)
def test_a_clock_chip_is_trusted_when_it_kept_the_time(system, chip, right, tmp_path, monkeypatch):
    monkeypatch.setattr("time.time", lambda: system)
    if chip is not None:
        (folder := tmp_path / "sys/class/rtc/rtc0").mkdir(parents=True)
        (folder / "since_epoch").write_text(f"{chip}\n")
    assert clock_is_right(tmp_path) == right


def test_the_network_is_trusted_once_it_has_set_the_time(tmp_path):
    assert set_by_network(tmp_path) is None
    (folder := tmp_path / "run/systemd/timesync").mkdir(parents=True)
    assert (set_by_network(tmp_path), clock_is_right(tmp_path)) == (False, False)
    (folder / "synchronized").touch()
    assert (set_by_network(tmp_path), clock_is_right(tmp_path)) == (True, True)
