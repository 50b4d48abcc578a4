"""Checks that Nimatron and its tests install with no compiler, on each system and Python.

Run it with: make wheels

It uses uv, because pip reads a dependency's conditions only for the computer that it runs on.
"""

import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
WINDOWS = "x86_64-pc-windows-msvc"
PI = "aarch64-manylinux_2_36"  # Bookworm's glibc
SYSTEMS = (WINDOWS, "aarch64-apple-darwin", "x86_64-apple-darwin", PI)


def resolve(system: str, python: str, *options: str) -> subprocess.CompletedProcess[str]:
    """Prints the releases to install there, or fails and names the one that has no wheel."""
    command = [
        sys.executable,
        "-m",
        "uv",
        "pip",
        "compile",
        "pyproject.toml",
        "--only-binary=:all:",
    ]
    command += [
        f"--python-platform={system}",
        f"--python-version={python}",
        "--no-python-downloads",
    ]
    command += ["--no-header", "--no-annotate", *options]
    return subprocess.run(command, cwd=PROJECT, capture_output=True, text=True, check=False)


def main() -> bool:
    failed = False
    for system in SYSTEMS:
        pinned = ["--constraints=constraints.txt"] if system == PI else []
        for python in PYTHONS:
            done = resolve(system, python, "--extra=test", *pinned)
            result = done.stderr if done.returncode else f"{len(done.stdout.split())} wheels"
            print(f"{system}, Python {python}: {result}", flush=True)
            failed |= bool(done.returncode)
    return failed


if __name__ == "__main__":
    sys.exit(main())
