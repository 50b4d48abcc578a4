"""When one part fails, the rest plays on, and the part is used again when it comes back."""

import subprocess

from tools.vm.build import CACHE
from tools.vm.exhibit import BARE, GO, LAST_GOOD, SETTINGS, SHORT_GAME
from tools.vm.guest import wait_for

SPIDEV = "/sys/bus/spi/drivers/spidev"
STICK_IN_FSTAB = (  # as in docs/install.md
    "LABEL=records /mnt/records ext4 "
    "noatime,nofail,x-systemd.device-timeout=10,x-systemd.before=nimatron.service 0 2"
)


def test_without_spi_the_screen_plays_on_and_the_lamps_come_back(pi):
    pi.run(f"systemctl stop nimatron; echo spi0.0 > {SPIDEV}/unbind; systemctl start nimatron")
    process = pi.service("MainPID")
    pi.wait_for_picture()
    pi.screenshot("no-spi")
    assert "SPI" in pi.service("StatusText")
    assert pi.doctor()["SPI"]["verdict"] == "fault"
    pi.press(GO)
    pi.run(f"echo spi0.0 > {SPIDEV}/bind")
    pi.wait_for_rows(2, 1, 1, 0)
    assert pi.service("MainPID") == process


def test_a_held_pin_is_named_and_does_not_spoil_the_last_good_settings(pi):
    pi.wait_until_settings_are_good()
    good = pi.run(f"cat {LAST_GOOD}")
    pi.run("systemd-run --unit=holder gpioset --consumer=doorbell --chip=0 5=1; sleep 2")
    pi.start_with(SHORT_GAME + BARE + "[buttons]\nmore = 5\n")
    process = pi.service("MainPID")
    assert "GPIO 5" in pi.service("StatusText")
    pins = pi.doctor()["Pins"]
    assert pins["verdict"] == "fault"
    assert "GPIO 5" in pins["seen"] and "doorbell" in pins["seen"]
    assert pins["seen"].count("GPIO") == 1
    assert pi.run(f"sleep 15; cat {LAST_GOOD}") == good
    pi.run("systemctl stop holder")
    wait_for(lambda: "more = 5" in pi.run(f"cat {LAST_GOOD}"), "the pin to be taken")
    pi.start_game()
    assert pi.service("MainPID") == process


def test_a_records_stick_that_comes_late_is_mounted_and_gets_the_games(pi):
    stick = CACHE / "records.img"
    stick.unlink(missing_ok=True)
    owner = f"root_owner={pi.run('id -u nimatron')}:0"
    subprocess.run(
        ["mke2fs", "-qt", "ext4", "-L", "records", "-E", owner, stick, "32M"], check=True
    )
    pi.run(f"mkdir /mnt/records; echo '{STICK_IN_FSTAB}' >> /etc/fstab")
    pi.write(SETTINGS, SHORT_GAME + BARE + '[records]\npath = "/mnt/records/nimatron.db"\n')
    pi.reboot()
    pi.win_a_game()
    pi.plug_in(stick)
    wait_for(lambda: "/mnt/records" in pi.run("cat /proc/mounts"), "the stick to be mounted")
    pi.win_a_game()
    wait_for(lambda: pi.wins() == 2, "both games to be saved")
