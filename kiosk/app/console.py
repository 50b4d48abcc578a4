"""The loop in a terminal: a typed line in, and the board out once the machine has answered."""

import math
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from kiosk.app.clocks import VirtualClock
from kiosk.app.exhibit import Exhibit
from kiosk.app.faults import FaultLog
from kiosk.app.live import keep_records
from kiosk.config.settings import Settings
from kiosk.model.events import PRESS_GO, Input
from kiosk.model.picture import Phase, Picture
from kiosk.spelling import plain
from kiosk.textio import typed_lines
from kiosk.views.terminal import QUIT_WORDS, describe, events_for

SHORTEST_PAUSE = 1.1  # between lines, so that piped lines do not count as double presses
STEP_SECONDS = 0.1


def play_in_terminal(
    settings: Settings, seed: int | None, faults: FaultLog, opening: Sequence[Input] = ()
) -> None:
    # The terminal prints each heap as a row, and has no voice.
    settings = settings.changed(
        {
            ("exhibit", "idle_seconds"): math.inf,
            ("screen", "heaps"): "rows",
            ("sound", "speech"): "off",
        }
    )
    clock = VirtualClock()
    watched = sys.stdin is not None and sys.stdin.isatty()
    with Exhibit(settings, seed, clock) as exhibit, suppress(KeyboardInterrupt):
        keep_records(exhibit, faults, simulator=True)
        loop, devices, languages = exhibit.loop, exhibit.devices, exhibit.languages
        exhibit.callback(loop.leave)
        shown: Picture | None = None

        def show() -> None:
            nonlocal shown
            lines = describe(loop.picture, shown, languages[loop.picture.language])
            print("\n".join(lines), flush=True)
            shown = loop.picture

        def enter(events: Sequence[Input]) -> None:
            # Wait until a token number is reserved. Piped lines would arrive before that.
            if devices.records:
                devices.records.flush()
            for event in events:
                clock.post(event)
            loop.run(until=clock.now())
            while loop.picture.phase == Phase.MACHINE:
                # The board that the visitor left is shown once, as are the relays and the coach.
                has_moved = shown is None or shown.phase != Phase.MACHINE
                is_news = loop.picture.is_feedback and shown and shown.prompt != loop.picture.prompt
                has_counted = loop.picture.counted_relays and shown and not shown.counted_relays
                if has_moved or is_news or has_counted:
                    show()
                loop.run(until=clock.now() + STEP_SECONDS)
                if watched:
                    time.sleep(STEP_SECONDS)
            show()

        enter(opening or PRESS_GO)
        asked_at = time.monotonic()
        for line in (plain(typed).strip() for typed in typed_lines()):
            if line.lower() in QUIT_WORDS:
                break
            clock.jump(max(SHORTEST_PAUSE, time.monotonic() - asked_at))
            enter(events_for(line, loop.picture))
            asked_at = time.monotonic()
