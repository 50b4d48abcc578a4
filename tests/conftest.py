import os

import pytest
from hypothesis import HealthCheck, settings
from platformdirs import user_config_path, user_data_path, user_documents_path

from tests.visitor import Exhibit

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


HOMES = (
    *("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "XDG_DOCUMENTS_DIR"),
    *("USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_PERSONAL"),
)


@pytest.fixture(autouse=True, scope="session")
def a_home_for_fixtures_that_tests_share(tmp_path_factory):
    with pytest.MonkeyPatch.context() as monkeypatch:
        move_away(monkeypatch, home := tmp_path_factory.mktemp("home"))
        for folder in (user_config_path(), user_data_path(), user_documents_path()):
            if not folder.is_relative_to(home):
                pytest.exit(f"The tests would write to {folder}. Upgrade platformdirs.", 1)
        yield


@pytest.fixture(autouse=True)
def away_from_the_users_own_things(monkeypatch, tmp_path_factory):
    move_away(monkeypatch, tmp_path_factory.mktemp("home"))


def move_away(monkeypatch, home):
    """No test finds a display, a speaker, a systemd, or the user's settings and records."""
    for name in HOMES:
        monkeypatch.setenv(name, str(home))
    for name in (
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "NOTIFY_SOCKET",
        "STATE_DIRECTORY",
        "RUNTIME_DIRECTORY",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture
def build():
    """Builds a cabinet from the text of a config.toml, and fails if its loop caught an error."""
    built = []

    def build(toml="", seed=1, crashes=0, **game):
        built.append((Exhibit(toml, seed, **game), crashes))
        return built[-1][0]

    yield build
    for cabinet, crashes in built:
        cabinet.close()
        assert cabinet.loop.crashes == crashes


@pytest.fixture
def cabinet(build):
    return build(start="3,5,7")
