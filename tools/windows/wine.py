"""A Windows laptop under Wine, with Python and a copy of this project. It is kept between runs.

Python comes from conda-forge and the wheels from pip's index, by this computer's own settings.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from tools.wheels import PROJECT, WINDOWS, resolve

PYTHON_VERSION = "3.11"  # 3.12 crashes under Wine 8
CACHE = user_cache_path("nimatron", appauthor=False) / "windows"
DRIVE = CACHE / "wine/drive_c"
CLONE = DRIVE / "My projects/nimatron"
HOST_PACKAGES = {
    "wine": "wine wine64",
    "Xvfb": "xvfb",
    "openbox": "openbox",  # without a window manager, no window gets the keys
    "xdotool": "xdotool",
    "x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64",
    "git": "git",
}
ENVIRONMENT = {
    "WINEPREFIX": str(DRIVE.parent),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b",
    "WINEPATH": r"C:\Python;C:\Python\Library\bin",
    "HOME": str(CACHE / "home"),  # Wine links the user's Documents to this folder
    "PATH": os.environ["PATH"],
    "LANG": "C.UTF-8",
    "PIP_NO_INDEX": "1",
    "PIP_FIND_LINKS": r"C:\wheels",
}


def lacking() -> list[str]:
    packages = [name for program, name in HOST_PACKAGES.items() if not shutil.which(program)]
    remedies = [f"sudo apt install {' '.join(packages)}"] if packages else []
    return remedies if shutil.which("micromamba") else [*remedies, "micromamba, from conda-forge"]


def start(*command: str, **variables: str) -> subprocess.Popen[bytes]:
    """Start a Windows program in the clone. Under Wine, Python's streams must be pipes."""
    return subprocess.Popen(
        ["wine", *command],
        cwd=CLONE,
        env=ENVIRONMENT | variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


def output(*command: str, typed: bytes = b"") -> bytes:
    program = start(*command)
    printed = program.communicate(typed, timeout=300)[0]
    if program.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{printed.decode(errors='replace')}")
    return printed


def switch_off() -> None:
    """End the programs of this Windows, and of no other."""
    subprocess.run(["wineserver", "-k"], env=ENVIRONMENT, check=False)


def build() -> None:
    _copy_project()
    if not (DRIVE / "Python/python.exe").exists():
        (CACHE / "home").mkdir(exist_ok=True)
        print(f"Building a Windows in {CACHE}.", flush=True)
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=ENVIRONMENT, check=True)
        conda = ("-c", "conda-forge", "--platform", "win-64", f"python={PYTHON_VERSION}")
        subprocess.run(["micromamba", "create", "-yq", "-p", DRIVE / "Python", *conda], check=True)
    shutil.rmtree(DRIVE / "Python/lib", ignore_errors=True)  # Wine would take it for Lib
    _add_missing_dll()
    _add_fonts()
    if (releases := resolve(WINDOWS, PYTHON_VERSION, "--extra=test")).returncode:
        sys.exit(releases.stderr)
    download = [sys.executable, "-m", "pip", "download", "-q", "--dest", DRIVE / "wheels"]
    download += [
        "--platform=win_amd64",
        f"--python-version={PYTHON_VERSION}",
        "--only-binary=:all:",
    ]
    subprocess.run([*download, *releases.stdout.split(), "hatchling", "editables"], check=True)


def _add_missing_dll() -> None:
    """Rust's libraries, such as resvg, need one function that Wine 8 has under another name."""
    exports = CACHE / "bcryptprimitives.def"
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    if not (dll := DRIVE / "windows/system32/bcryptprimitives.dll").exists():
        subprocess.run(["x86_64-w64-mingw32-ld", "--shared", "-e0", "-o", dll, exports], check=True)


def _add_fonts() -> None:
    """Windows has fonts for Arabic and Japanese, and Wine has none. This computer's stand in."""
    for font in Path("/usr/share/fonts").rglob("NotoSans*"):
        if not (link := DRIVE / "windows/Fonts" / font.name).is_symlink():
            link.symlink_to(font)


def _copy_project() -> None:
    """The files that Git does not ignore, as they are now. The clone's `.venv` is kept."""
    CLONE.mkdir(parents=True, exist_ok=True)
    for old in CLONE.iterdir():
        if old.name not in (".venv", ".pytest_cache"):
            shutil.rmtree(old) if old.is_dir() else old.unlink()
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in map(Path, subprocess.check_output(listing, cwd=PROJECT, text=True).split("\0")):
        if (PROJECT / name).is_file():
            (CLONE / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(PROJECT / name, CLONE / name)
