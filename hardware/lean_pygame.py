"""Imports pygame without the large libraries that it would load, and that we never use."""

import sys
from importlib import import_module

# pygame works without them. Where they are installed, they double the time that it takes to start.
UNUSED = ("numpy", "pkg_resources")


def import_pygame() -> None:
    """Call it before the first `import pygame`. The libraries can still be imported afterwards."""
    hidden = [name for name in UNUSED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # `None` fails an import
    try:
        import_module("pygame")
    finally:
        for name in hidden:
            del sys.modules[name]
