"""The exhibit in the guest, as a visitor and staff use it: by its default pins and its commands."""

import json
import time
from abc import ABC, abstractmethod

import pygame

from hardware.mock.chip import frame_of_outputs
from hardware.panel import Frame, Sign
from tools.vm.guest import Guest, wait_for

SETTINGS = "/boot/firmware/nimatron/config.toml"
CMDLINE = "/boot/firmware/cmdline.txt"
LAST_GOOD = "/var/lib/nimatron/last-good.toml"
ROW1, ROW2, ROW3, ROW4, LESS, MORE, GO = 17, 27, 22, 23, 24, 25, 26
# The visitor takes the top row, the machine takes one lamp, and the visitor takes the last.
SHORT_GAME = '[game]\nstart = "2,1,1"\nthink_seconds = 0\n[exhibit]\nidle_seconds = 600\n'
BARE = "[screen]\nenabled = false\n[gamepad]\nenabled = false\n[sound]\nenabled = false\n"
CALM = "[screen]\nreduced_motion = true\n[sound]\nenabled = false\n"  # less work to emulate
# Emulating each wake of lgpio's alert thread would take much of the guest's time.
FEWER_WAKES = "/etc/systemd/system/nimatron.service.d/fewer-wakes.conf"


class Visitor(ABC):
    """Plays `SHORT_GAME` on any guest, by its buttons and lamps."""

    @abstractmethod
    def press(self, *pins: int) -> None: ...

    @abstractmethod
    def frames(self) -> list[Frame]:
        """What the lamps have shown, oldest first."""

    def rows(self) -> list[int]:
        lit = self.frames()[-1].lit
        return [sum(row == number for row, _ in lit) for number in range(4)]

    def wait_for_rows(self, *counts: int) -> None:
        wait_for(lambda: self.rows() == list(counts), f"the lamps to show {counts}")

    def wait_for_sign(self, sign: Sign) -> None:
        wait_for(lambda: any(sign in frame.signs for frame in self.frames()[-2:]), sign)

    def start_game(self) -> None:
        self.press(GO)
        self.wait_for_rows(2, 1, 1, 0)
        self.wait_for_sign(Sign.YOUR_MOVE)
        time.sleep(1)  # a second press so soon after a new screen would count as a double tap

    def finish_game(self) -> None:
        self.press(ROW1, ROW1, GO)
        wait_for(lambda: self.rows() in ([0, 1, 0, 0], [0, 0, 1, 0]), "the machine's reply")
        self.wait_for_sign(Sign.YOUR_MOVE)
        self.press(ROW2 if self.rows()[1] else ROW3, GO)
        self.wait_for_sign(Sign.YOU_WIN)

    def win_a_game(self) -> None:
        """Returns when the result has shown for two seconds, so that `go` starts another."""
        self.start_game()
        self.finish_game()
        time.sleep(2)


class Exhibit(Guest, Visitor):
    def start_with(self, settings: str) -> None:
        self.write(SETTINGS, settings)
        self.run("systemctl restart nimatron")

    def service(self, name: str) -> str:
        return self.run(f"systemctl show --value --property={name} nimatron")

    def frames(self) -> list[Frame]:
        """What a chain of shift registers showed after each of the latest SPI transfers."""
        return [frame_of_outputs(data[::-1]) for _, data in self.spi_transfers() if len(data) == 5]

    def lit_part(self) -> float:
        """The part of the monitor's lines of pixels that are not black."""
        picture = self.screenshot()
        pixels, line = pygame.image.tobytes(picture, "RGB"), 3 * picture.get_width()
        lit = [any(pixels[start : start + line]) for start in range(0, len(pixels), line)]
        return sum(lit) / len(lit)

    def wait_for_picture(self) -> None:
        """The exhibit's background has a colour. The console's is black."""
        wait_for(lambda: self.lit_part() == 1, "the exhibit's picture")

    def wait_until_idle(self) -> None:
        """After its first picture, the exhibit is busy preparing others."""

        def is_idle() -> bool:
            seconds = self.run("cat /proc/uptime; sleep 5; cat /proc/uptime").split()
            start, idle_before, end, idle_after = map(float, seconds)
            return idle_after - idle_before > (end - start) / 2

        self.wait_for_picture()
        wait_for(is_idle, "the guest to be idle")

    def choose(self, *buttons: int) -> None:
        """Open the service screen, and go through its menus."""
        self.wait_for_picture()
        self.keys("ctrl-alt-s")
        for button in buttons:
            time.sleep(2)
            self.press(button)

    def console_text(self) -> str:
        """The characters on the console that is in front, even if the picture covers them."""
        return self.run("cat /dev/vcs")

    def set_monitor(self, on: bool) -> None:
        self.run(f"echo {'detect' if on else 'off'} | tee /sys/class/drm/card*-*/status")

    def wins(self) -> int:
        report = self.attempt("nimatron report --json")["out"]
        return int(json.loads(report)["visitor_wins"]) if report else 0

    def wait_until_settings_are_good(self) -> None:
        same = f"cmp {SETTINGS} {LAST_GOOD}"
        wait_for(lambda: self.attempt(same)["status"] == 0, "a copy of the settings")

    def doctor(self) -> dict[str, dict[str, str]]:
        rows = map(json.loads, self.attempt("nimatron doctor --json")["out"].splitlines())
        return {row["topic"]: row for row in rows}
