"""The settings that were released as examples still play."""

from pathlib import Path

import pytest

from tests.commands import nimatron

EXAMPLES = Path(__file__).with_name("examples")


@pytest.mark.parametrize(
    "path", sorted(EXAMPLES.rglob("*.toml")), ids=lambda path: str(path.relative_to(EXAMPLES))
)
def test_a_released_example_is_valid_and_plays(path):
    checked = nimatron("check", "--config", path)
    assert (checked.status, checked.err) == (0, "")
    script = "press go\nwait 20\nshow\npress row1\npress go\nshow"
    played = nimatron("replay", "-", "--json", "--seed", "1", "--config", path, stdin=script)
    before, after = played.objects
    assert (played.status, before["phase"], after["phase"]) == (0, "visitor", "machine")
    assert after["position"] != before["position"]
