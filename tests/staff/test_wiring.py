import re

from gpiozero.pins.pi import PiBoardInfo

from kiosk.system.wiring import header
from tests.examples import example

PI_4 = 0xC03114
ROW = re.compile(
    r"(.*?) +(GPIO \d+|3\.3 V|ground) +(\d+) o o (\d+) +(GPIO \d+|5 V|ground) *(.*)", re.ASCII
)


def pins_printed(settings):
    pins = {}
    for row in filter(None, map(ROW.fullmatch, header(settings).splitlines())):
        left_job, left_name, left, right, right_name, right_job = row.groups()
        pins |= {int(left): (left_name, left_job.strip()), int(right): (right_name, right_job)}
    return pins


def test_the_header_is_the_one_that_gpiozero_knows(settings_of):
    theirs = PiBoardInfo.from_revision(PI_4).headers["J8"].pins
    spelling = {"3.3 V": "3V3", "ground": "GND"}
    ours = {
        number: spelling.get(name, name.replace(" ", ""))
        for number, (name, _) in pins_printed(settings_of()).items()
    }
    assert ours == {number: pin.name for number, pin in theirs.items()}


def test_each_job_stands_beside_its_pin(settings_of):
    settings = settings_of("[buttons]\nkey_switch = 16\nless = false")
    printed = {name: job for name, job in pins_printed(settings).values() if job}
    assert printed == {f"GPIO {pin}": job for pin, job in settings.pin_jobs.items()}
    assert printed["GPIO 16"] == "key switch"
    assert "GPIO 24" not in printed


def test_the_strip_the_button_lamps_and_the_token_are_described(settings_of):
    box, relays = (settings_of(example(name)) for name in ("neopixel-box", "relay-cabinet"))
    assert pins_printed(box)[33] == ("GPIO 13", "the lamp in the go button")
    assert "40 pixels, and draws at most 1000 mA" in header(box)
    assert "row 2: 7-8, 5-6, 3-4\n" in header(box)
    assert pins_printed(relays)[32] == ("GPIO 12", "the token pulse")
    assert "The token pin goes high for 0.2 s." in header(relays)
