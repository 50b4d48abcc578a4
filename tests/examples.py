"""The settings of the builds in examples/."""

from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"


def example(name):
    return (EXAMPLES / name / "config.toml").read_text(encoding="utf-8")
