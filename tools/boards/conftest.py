"""Each board boots once, and its tests run one after another."""

import os
import shutil

import pytest

from tools.boards.board import LOG, Board
from tools.boards.build import HOST_PACKAGES, MODELS, build_boards


@pytest.fixture(scope="session")
def built():
    if missing := [package for name, package in HOST_PACKAGES.items() if not shutil.which(name)]:
        pytest.exit(
            f"The emulated boards need Debian, and: sudo apt install {' '.join(missing)}", 1
        )
    if os.geteuid() != 0:
        pytest.exit("Building the emulated boards needs root: sudo make test-pi", 1)
    build_boards()


@pytest.fixture(scope="session", params=MODELS)
def board(built, request):
    board = Board(MODELS[request.param])
    yield board
    board.cut_power()


@pytest.fixture
def pi(board):
    if not board.is_on:
        board.boot()
    yield board
    if board.is_on:
        print(board.attempt(f"cat {LOG}")["out"], end="")
        board.run(f"killall -q -KILL nimatron || true; rm -rf {LOG} ~/.local")
        board.wait_for_the_end()
