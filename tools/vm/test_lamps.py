"""NeoPixels, active-low relays and the token pin, through the real lgpio and spidev."""

from hardware.lamps.ws2812 import decode
from tools.vm.exhibit import BARE, GO, ROW1, SHORT_GAME
from tools.vm.guest import PINS, wait_for


def test_a_strip_gets_its_pixels_only_on_a_fixed_clock(pi):
    def pixels():
        """The first three: "a" for amber, "b" for blue and "." for off."""
        hertz, signal = pi.spi_transfers()[-1]
        assert hertz == 6_400_000
        data = decode(signal, hertz)
        assert len(data) == 3 * 36
        colours = zip(data[1:9:3], data[2:9:3], strict=True)
        return "".join("a" if red > blue else "b" if blue else "." for red, blue in colours)

    pi.start_with(SHORT_GAME + BARE + '[lamps]\ndriver = "ws2812"')
    for _ in range(2):  # the install's lines count only from the next boot
        assert "core clock is not fixed" in pi.service("StatusText")
        assert pi.doctor()["Boot"]["verdict"] == "fault"
        assert all(len(data) == 5 for _, data in pi.spi_transfers())
        pi.run("nimatron install")
    pi.reboot(bare=True)
    pi.press(GO)
    wait_for(lambda: pixels() == "aa.", "two amber lamps")
    pi.run("sleep 1")
    pi.press(ROW1)
    wait_for(lambda: pixels() == "ab.", "a blue marked lamp")
    pi.run("systemctl stop nimatron")
    assert pixels() == "..."


def test_active_low_lamps_and_the_token_pin(pi):
    def levels():
        return pi.run(f"cut -c5,6,13 {PINS}")  # GPIO 4, 5 and 12

    lamps = 'driver = "direct"\npins = [[4, 5]]\nactive_low = true\n'
    token = "token = 12\ntoken_seconds = 2\ntoken_active_low = false\n"
    pi.start_with(f'[game]\nstart = "1"\n{BARE}[lamps]\n{lamps}{token}')
    pi.press(GO)
    wait_for(lambda: levels() == "LHL", "one lit lamp")
    pi.run("sleep 1")
    pi.press(ROW1, GO)
    wait_for(lambda: levels().endswith("H"), "the token pulse")
    wait_for(lambda: levels().endswith("L"), "the end of the pulse")
