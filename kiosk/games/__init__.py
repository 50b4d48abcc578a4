from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name

__path__.append(str(Path(__file__).with_name("version_1")))  # so that 1.0's module names work


def from_version_1(*names: str) -> Callable[[str], object]:
    """A module's `__getattr__`, which finds these names in `version_1` when a game asks."""

    def find(name: str) -> object:
        if name not in names:
            raise AttributeError(name)
        return resolve_name(f"kiosk.games.version_1.one_class:{name}")

    return find
