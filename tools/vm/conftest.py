"""One guest serves many tests. It starts from a saved copy that has just booted."""

import os

import pytest

from tools.vm.build import CACHE, build_card, missing_host_packages
from tools.vm.deploy import install_tree, save_protected
from tools.vm.exhibit import Exhibit


@pytest.fixture(scope="session")
def shared_guest():
    if missing := missing_host_packages():
        pytest.exit(f"The virtual Pi needs: sudo apt install {' '.join(missing)}", 1)
    if os.geteuid() != 0:
        pytest.exit("Building the virtual Pi needs root: sudo make test-vm", 1)
    build_card()
    install_tree()
    guest = Exhibit(CACHE / "copy.img")
    yield guest
    guest.cut_power()


@pytest.fixture
def pi(shared_guest, request):
    """After a test that failed, or that left it off, it starts again from a fresh copy."""
    if not shared_guest.is_on:
        shared_guest.restore("booted")
    failures = request.session.testsfailed
    yield shared_guest
    if request.session.testsfailed > failures and shared_guest.is_on:
        name = request.node.originalname
        shared_guest.screenshot(name)
        (CACHE / f"{name}.log").write_text(shared_guest.run("journalctl -b -n 300"))
        shared_guest.cut_power()


@pytest.fixture
def protected_pi(pi):
    """One game was won on it before `nimatron protect` and a reboot. A test leaves it off."""
    pi.cut_power()
    save_protected()
    pi.restore("protected")
    return pi
