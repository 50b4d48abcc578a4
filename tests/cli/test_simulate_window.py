"""The simulator's window, with a script in the place of its real-time loop."""

from pathlib import Path

from hardware.panel import Button, Pressed, Released
from kiosk.model.events import Order
from tests.commands import nimatron


def test_a_monitor_that_is_not_there_is_named():
    outcome = nimatron("simulate", "--display", "2")
    assert "There is no monitor 2: this computer shows 1." in outcome.err


def test_the_service_screen_has_what_applies_and_keeps_the_commands_options(monkeypatch):
    Path("config.toml").write_text("[records]\nenabled = false")
    seen = []

    def change_the_level(exhibit, display):
        loop, read = exhibit.loop, exhibit.languages["en"].read
        exhibit.devices.view = None

        def send(*events):
            for event in events:
                exhibit.clock.post(event)
            loop.run(until=exhibit.clock.now())

        send(Order.SERVICE)
        main = [read(line.label) for line in loop.picture.body.lines]
        for button in map(Button, ("row3", "row2", "row2", "row1", "go")):
            send(Pressed(button), Released(button))
        while read(loop.picture.heading) == "Saving":
            send()
        seen.append((main, exhibit.settings.game.level, exhibit.settings.exhibit.presenter))

    monkeypatch.setattr("kiosk.app.live.run", change_the_level)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    for _start in range(2):  # the second begins with a saved change
        nimatron("simulate", "--presenter")
    main = ["Tests", "Counts, faults and the report", "Settings"]
    assert seen == [(main, "novice", True), (main, "intermediate", True)]
