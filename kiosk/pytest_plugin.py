"""Adds the lamps to the message of a failed test. pytest finds this file by itself.

It runs in every project that shares this Python, so it imports nothing.
"""

import sys
from typing import Any


def pytest_runtest_logstart() -> None:
    if testing := sys.modules.get("kiosk.testing"):
        testing.Exhibit.last_used = None


def pytest_runtest_makereport(call: Any) -> None:
    testing, error = sys.modules.get("kiosk.testing"), call.excinfo and call.excinfo.value
    if testing and testing.Exhibit.last_used and isinstance(error, AssertionError):
        error.add_note(f"The lamps:\n{testing.Exhibit.last_used}")
