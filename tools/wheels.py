"""Checks that pip can install Nimatron and its tests with no compiler, on each system and Python.

Run it with: python -m tools.wheels

It asks the index that this computer's pip uses, and installs nothing.
"""

import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from packaging.requirements import Requirement

PROJECT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
BOOKWORM_GLIBC = 36


class System(NamedTuple):
    name: str
    machine: str
    tags: tuple[str, ...]


WINDOWS = System("Windows x64", "AMD64", ("win_amd64",))
PI = System(
    "64-bit Pi",
    "aarch64",
    (
        "manylinux2014_aarch64",
        *(f"manylinux_2_{glibc}_aarch64" for glibc in range(17, BOOKWORM_GLIBC + 1)),
    ),
)
SYSTEMS = (
    WINDOWS,
    System("macOS 14, Apple silicon", "arm64", ("macosx_14_0_arm64",)),
    System("macOS 14, Intel", "x86_64", ("macosx_14_0_x86_64",)),
    PI,
)


def pip_arguments(system: System, python: str) -> list[str]:
    """Wheels only, for another computer. pip would read the markers for this one, so we do it."""
    file = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))
    project, there = file["project"], {"platform_machine": system.machine, "python_version": python}
    lines = [*project["dependencies"], *project["optional-dependencies"]["test"]]
    return [
        *("--only-binary=:all:", f"--python-version={python}"),
        *(f"--platform={tag}" for tag in system.tags),
        *file["build-system"]["requires"],
        *(
            f"{each.name}{each.specifier}"
            for each in map(Requirement, lines)
            if not each.marker or each.marker.evaluate(there)
        ),
    ]


def missing(system: System, python: str, folder: str) -> str:
    """pip's complaint, or nothing."""
    command = [sys.executable, "-m", "pip", "download", "-q", f"--dest={folder}"]
    # The usual resolver tries old releases for many minutes before it names what is missing.
    command.append("--use-deprecated=legacy-resolver")
    if system is PI:
        command.append(f"--constraint={PROJECT / 'constraints.txt'}")
    command += pip_arguments(system, python)
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.stderr.splitlines()[-1] if done.returncode else ""


def main() -> bool:
    failed = False
    for system in SYSTEMS:
        for python in PYTHONS:
            with TemporaryDirectory() as folder:
                complaint = missing(system, python, folder)
            print(f"{system.name}, Python {python}: {complaint or 'every wheel is there'}")
            failed |= bool(complaint)
    return failed


if __name__ == "__main__":
    sys.exit(main())
