"""`make install`, `make run` and `make image`, with stand-ins for the system's commands."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("make"), reason="needs Linux and make"
)


@pytest.fixture
def run(tmp_path):
    """Run a command in a folder whose name has a space. Each keyword replaces a program."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "my folder").mkdir()

    def run(*command, **programs):
        for name, body in {"id": "echo 0", "apt-get": "echo apt ran; exit 1", **programs}.items():
            (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{body}\n")
            (tmp_path / "bin" / name).chmod(0o755)
        environ = os.environ | {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
        folder = tmp_path / "my folder"
        return subprocess.run(command, cwd=folder, env=environ, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    ("target", "bits", "desktop", "remedy"),
    [
        ("install", 32, "inactive", "Lite (64-bit)"),
        ("install", 64, "active", "set-default multi-user.target"),
        ("run", 32, "active", "(64-bit)"),
    ],
)
def test_a_system_that_cannot_work_is_refused_first(run, tmp_path, target, bits, desktop, remedy):
    make = ("make", "-sC", ROOT, target, f"VENV={tmp_path}/venv", "PYTHON=false")
    ended = run(*make, getconf=f"echo {bits}", systemctl=f"echo {desktop}")
    assert (ended.returncode, ended.stdout) == (2, "")
    assert remedy in ended.stderr


# Like sdm, it does not quote the script's path. It only runs the script's last line.
SDM = """
echo "$*" > asked
script=$(echo "$*" | sed 's/.*script=//; s/|.*//')
[ -f $script ] && tail -n 1 $script | sh
"""


@pytest.fixture
def make_image(run, tmp_path):
    (tmp_path / "my folder/lite.img").write_text("card")
    (tmp_path / "my folder/list").write_text("user:adduser=pi\nsshd\n")
    return lambda sdm, *more: run("sh", ROOT / "tools/image.sh", "lite.img", *more, sdm=sdm)


@pytest.mark.parametrize("more", [(), ("--plugin", "sshd"), ("--plugin", "@list")])
def test_an_image_has_no_cloud_init_and_no_ssh_unless_asked(make_image, tmp_path, more):
    assert make_image(SDM, *more).returncode == 0
    assert (tmp_path / "my folder/nimatron.img").read_text() == "card"
    asked = (tmp_path / "my folder/asked").read_text().split()
    assert "disables:piwiz|cloudinit" in asked
    assert ("sshd:enablesvc=no" in asked) == (not more)


@pytest.mark.parametrize("status", [0, 1])
def test_a_failed_image_leaves_its_reason(make_image, tmp_path, status):
    ended = make_image(f"echo 'No space left' >&2; exit {status}")
    assert ended.returncode == 1
    assert "nimatron.img.log" in ended.stderr
    assert "No space left" in (tmp_path / "my folder/nimatron.img.log").read_text()
    assert not (tmp_path / "my folder/nimatron.img").exists()
