"""The three lists of what we depend on agree."""

import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PI = {"platform_machine": "aarch64", "python_version": "3.13"}


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def pinned():
    return dict(re.findall(r"^([\w-]+)==(.+)$", read("constraints.txt"), re.MULTILINE))


def test_a_pi_gets_a_pinned_version_of_every_dependency():
    wanted = map(Requirement, tomllib.loads(read("pyproject.toml"))["project"]["dependencies"])
    on_a_pi = {
        each.name: each.specifier for each in wanted if not each.marker or each.marker.evaluate(PI)
    }
    assert {"pygame-ce", "pillow-heif"} <= on_a_pi.keys() <= pinned().keys()
    assert [name for name, allowed in on_a_pi.items() if pinned()[name] not in allowed] == []


def test_the_licence_names_every_library_and_the_licence_file_of_what_we_include():
    words = set(re.split(r"[\s,]+", read("LICENSE")))
    included = [*ROOT.glob("kiosk/**/*-OFL.txt"), *ROOT.glob("kiosk/**/*-LICENSE.txt")]
    assert len(included) == 3
    assert {*pinned(), *(file.relative_to(ROOT).as_posix() for file in included)} <= words
