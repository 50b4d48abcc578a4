"""Each test gets a fresh copy of a saved guest, in which the exhibit runs on `SHORT_GAME`."""

import os

import pytest

from tools.vm.build import CACHE, build_card, missing_host_packages
from tools.vm.deploy import install_tree, save_protected
from tools.vm.exhibit import Exhibit


@pytest.fixture(scope="session")
def installed():
    if missing := missing_host_packages():
        pytest.exit(f"The virtual Pi needs: sudo apt install {' '.join(missing)}", 1)
    if os.geteuid() != 0:
        pytest.exit("Building the virtual Pi needs root: sudo make test-vm", 1)
    build_card()
    install_tree()


@pytest.fixture
def pi(installed, request):
    yield from restored("booted", request)


@pytest.fixture
def protected_pi(installed, request):
    """One game was won on it before `nimatron protect` and a reboot."""
    save_protected()
    yield from restored("protected", request)


def restored(saved, request):
    guest, failures = Exhibit(CACHE / "copy.img"), request.session.testsfailed
    try:
        guest.restore(saved)
        yield guest
        if request.session.testsfailed > failures and guest.is_on:
            name = request.node.originalname
            (CACHE / f"{name}.log").write_text(guest.run("journalctl -b -n 300"))
            if not guest.is_bare:
                guest.screenshot(name)
    finally:
        guest.cut_power()
