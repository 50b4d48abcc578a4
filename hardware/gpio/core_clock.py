"""Before the Pi 5, SPI's clock follows the core's, which by default changes with the load."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path

from hardware.panel import HardwareFault

MODEL = Path("/proc/device-tree/model")
# The lines of config.txt that fix the clock, by the section that picks the board.
FIXING_LINES = {
    "pi02": ("core_freq=250",),
    "pi3": ("core_freq=250",),
    "pi4": ("core_freq=500", "core_freq_min=500"),
}


def board_section(model: str) -> str:
    """This board's section in config.txt, such as "pi4". Empty if it is not a Pi."""
    if not (board := re.match(r"Raspberry Pi (?:Compute Module )?(Zero 2|\d)?", model)):
        return ""
    return {"Zero 2": "pi02", "0": "pi02", None: "all"}.get(board[1], f"pi{board[1]}")


def is_fixed(model: str) -> bool:
    """It asks the firmware, since config.txt may have changed after the boot."""
    if (section := board_section(model)) in ("", "pi5"):
        return True
    try:
        highest, lowest = _megahertz("core_freq"), _megahertz("core_freq_min")
    except (OSError, ValueError, subprocess.SubprocessError):
        return False
    # The firmware answers 0 for a setting that has its default.
    usual_highest, usual_lowest = (500, 200) if section == "pi4" else (250, 250)
    return (highest or usual_highest) == (lowest or usual_lowest)


def require_fixed() -> None:
    model = ""
    with suppress(FileNotFoundError):
        model = MODEL.read_text(errors="replace")
    if not is_fixed(model):
        lines = " and ".join(FIXING_LINES.get(board_section(model), FIXING_LINES["pi3"]))
        raise HardwareFault(
            "The Pi's core clock is not fixed, so the strip could go full white. Run "
            f"`sudo nimatron install`, or add {lines} to config.txt, each on its own line. "
            "Then reboot."
        )


def _megahertz(setting: str) -> int:
    answer = subprocess.check_output(["vcgencmd", "get_config", setting], text=True, timeout=2)
    return int(answer.partition("=")[2])
