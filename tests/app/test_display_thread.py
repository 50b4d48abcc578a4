"""The loop and the display on threads of their own."""

from threading import Event, Thread

import pytest

from kiosk.app.display_thread import DisplayThread


class SlowView:
    """Its first frame lasts until the test lets it end."""

    deadline = float("inf")

    def __init__(self):
        self.drawing, self.may_end, self.shown = Event(), Event(), []

    def show(self, picture, now):
        self.drawing.set()
        assert self.may_end.wait(timeout=60)
        self.shown.append(picture)

    def step(self, now):
        return []


@pytest.fixture
def view():
    return SlowView()


def test_lamps_never_wait_for_a_frame_and_only_the_newest_picture_is_drawn(cabinet, view):
    display = cabinet.devices.view = DisplayThread(view, cabinet.clock)
    thread = Thread(target=display.run, daemon=True)
    thread.start()
    cabinet.wait(0)
    assert view.drawing.wait(timeout=60)
    cabinet.press("go", "row3", "row3")
    assert (cabinet.heaps, view.shown, display.responds()) == ([3, 5, 5, 0], [], True)
    cabinet.wait(10)
    assert not display.responds()  # so the watchdog restarts an exhibit whose screen has hung
    display.stop()
    view.may_end.set()
    thread.join(timeout=60)
    assert [picture.phase for picture in view.shown] == ["attract", "visitor"]
    assert (view.shown[-1], display.responds()) == (cabinet.picture, True)


def test_an_error_in_drawing_reaches_the_loop(build, view, caplog):
    cabinet = build(crashes=1)
    view.show = lambda picture, now: 1 / 0
    display = cabinet.devices.view = DisplayThread(view, cabinet.clock)
    cabinet.start()
    display.run_once()
    cabinet.wait(0)
    assert cabinet.phase == "attract"
    assert "ZeroDivisionError" in caplog.text
