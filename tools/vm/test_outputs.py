"""No output is driven on a guess, or left on. The pins keep their level, as a Pi's do."""

import shlex

import pytest

from kiosk.config.reference import reference
from tools.vm.exhibit import BARE, GO, LAST_GOOD, ROW1, SETTINGS
from tools.vm.guest import PINS, wait_for

PERSIST = "/sys/module/virtual_pi/parameters/persist_gpio_outputs"
ONE_LAMP = f'[game]\nstart = "1"\n{BARE}[lamps]\ntoken = 12\ntoken_active_low = false\n'
# The settings of each driver, and a shell test of whether its lamps are all off.
LAST_FRAME = "tail -n 1 /proc/virtual_pi/spi"
DRIVERS = {
    "direct": (
        'driver = "direct"\npins = [[4]]\nactive_low = true',
        f"cut -c5 {PINS} | grep -qv L",
    ),
    "relays": ("active_low = true", f"{LAST_FRAME} | grep -q ' ffffffffff$'"),
    "max7219": (
        'driver = "max7219"',
        "grep ' 01..$' /proc/virtual_pi/spi | tail -n 1 | grep -q 0100",
    ),
    "ws2812": ('driver = "ws2812"', f"{LAST_FRAME} | grep -qv f0"),
}
HAS_GO_BUTTON = f"gpioinfo --chip=0 {GO} | grep -q consumer"
TOKEN_IS_OFF = f"cut -c13 {PINS} | grep -qv H"
# `nimatron run` as from a terminal, where no systemd ends or restarts it.
BY_HAND = f"""
    systemctl stop nimatron; cd /tmp
    setsid /opt/nimatron/bin/nimatron run --config {SETTINGS} > by-hand.log 2>&1 < /dev/null &
    echo $!
"""


def seconds_until(pi, is_off, signal, process, first=""):
    """Timed in the guest. It fails if the output is off before the signal, or stays on."""
    times = pi.run(f"""
        {first}
        if {is_off}; then exit 1; fi
        date +%s.%N; kill -{signal} {process}
        timeout 100 sh -c {shlex.quote(f"until {is_off}; do sleep 0.01; done")}
        date +%s.%N
    """)
    start, end = map(float, times.split())
    return end - start


def test_a_dead_programs_pin_stays_driven_unless_the_install_has_run(pi):
    def level_after_a_kill():
        return pi.run(f"timeout -s KILL 2 gpioset --chip=0 6=1 || sleep 1; cut -c7 {PINS}")

    assert level_after_a_kill() != "H"
    pi.run(f"echo Y > {PERSIST}")
    assert level_after_a_kill() == "H"


@pytest.mark.parametrize("driver", DRIVERS)
def test_lamps_go_off_however_the_program_ends(pi, driver):
    lamps, are_off = DRIVERS[driver]
    pi.write(SETTINGS, ONE_LAMP + lamps)
    if driver == "ws2812":
        pi.run("nimatron install")
        pi.reboot(bare=True)
    pi.run(f"echo Y > {PERSIST}")
    for signal, limit in (("HUP", 10), ("KILL", 10), ("SEGV", 10), ("STOP", 25)):
        process = pi.run(BY_HAND)
        wait_for(lambda: pi.attempt(HAS_GO_BUTTON)["status"] == 0, "the buttons")
        wait_for(lambda: pi.attempt(are_off)["status"], "attract")
        pi.press(GO)
        pi.run("sleep 2")
        seconds = seconds_until(pi, are_off, signal, process)
        print(f"\n{driver}, SIG{signal}: off after {seconds:.2f} s")
        assert seconds < limit
        wait_for(lambda: pi.attempt("pgrep -f 'nimatron ru[n]'")["status"], "the end")
        pi.run(are_off)


@pytest.mark.parametrize("signal", ["HUP", "KILL", "STOP"])
def test_the_token_pin_goes_off_when_the_service_is_stopped_in_a_pulse(pi, signal):
    pi.start_with(ONE_LAMP + "token_seconds = 2")
    pi.run(f"echo Y > {PERSIST}")
    process = pi.service("MainPID")
    pi.press(GO)
    pi.run("sleep 2")
    pi.press(ROW1)
    win = f"echo {GO} 0 > {PINS}; sleep 0.25; echo {GO} 1 > {PINS}"
    pulse = f"timeout 60 sh -c 'while {TOKEN_IS_OFF}; do :; done'"
    seconds = seconds_until(pi, TOKEN_IS_OFF, signal, process, f"{win}; {pulse}")
    print(f"\ntoken_seconds = 2, SIG{signal}: off after {seconds:.2f} s")
    assert seconds < (6 if signal == "STOP" else 3)  # too soon for a restart to do it
    wait_for(lambda: pi.service("MainPID") not in (process, "0"), "a restart")


def test_new_wiring_beside_a_typo_drives_nothing(pi):
    pi.run("systemctl stop nimatron")
    pi.write(LAST_GOOD, reference())
    before = pi.spi_transfers()
    pi.start_with("[game]\nlevel = novice\n[lamps]\nactive_low = true\n")
    pi.wait_for_picture()
    pi.run("sleep 4")
    pi.screenshot("outputs-off")
    assert "Every lamp and output is off" in pi.run("journalctl -u nimatron -b")
    pi.press(GO)
    pi.run("sleep 2; systemctl stop nimatron")
    assert pi.spi_transfers() == before
