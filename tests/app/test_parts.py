"""When a part fails the rest plays on, staff learn which part it is, and it is tried again."""

import pytest
from gpiozero import SPISoftwareFallback

from hardware.mock.pins import MockPins


@pytest.fixture
def held(monkeypatch):
    """The pins that another program holds."""
    pins, find = set(), MockPins.pin

    def claim(factory, number):
        if number in pins and factory._reservations[find(factory, number).info]:
            raise OSError("GPIO busy")  # as with lgpio, after gpiozero has reserved the pin
        return find(factory, number)

    monkeypatch.setattr(MockPins, "pin", claim)
    return pins


def test_with_no_spi_the_game_plays_and_the_lamps_join_when_it_comes(build, monkeypatch, caplog):
    def no_spi(*_, **__):
        raise SPISoftwareFallback

    with monkeypatch.context() as broken:
        broken.setattr(MockPins, "spi", no_spi)
        cabinet = build(start="3,5,7")
        cabinet.start()
        cabinet.take(1, 3)
        cabinet.wait(25)
    (message,) = caplog.messages
    assert "without the lamps" in message and "SPI" in message
    assert (cabinet.position, cabinet.heaps != [0, 5, 5, 0]) == ("0,5,5", True)
    cabinet.wait(13)
    assert cabinet.heaps == [0, 5, 5, 0]
    assert caplog.messages[1:] == ["The exhibit can use the lamps again."]


def test_an_unexpected_error_in_one_part_does_not_end_each_visit(build, monkeypatch, caplog):
    monkeypatch.setattr(MockPins, "spi", lambda *_, **__: 1 / 0)
    cabinet = build(start="3,5,7")
    cabinet.start()
    cabinet.wait(25)
    assert (cabinet.phase, caplog.text.count("without the lamps")) == ("visitor", 1)


def test_a_held_pin_costs_one_button_until_it_is_free(build, held, caplog):
    held.add(27)
    cabinet = build(start="3,5,7")
    ran_well = []
    cabinet.loop.when_all_works = lambda: ran_well.append(True)
    cabinet.start()
    cabinet.press("row2", "row1")
    cabinet.wait(25)
    assert (cabinet.prompt, ran_well) == ("Take 1 from row 1? Press GO.", [])
    (message,) = caplog.messages
    assert "without the row2 button" in message and "GPIO 27 is held" in message
    held.clear()
    cabinet.wait(13)
    cabinet.press("row2")
    assert (cabinet.heaps, ran_well) == ([3, 4, 7, 0], [True])
