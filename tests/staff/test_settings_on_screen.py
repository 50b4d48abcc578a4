"""Staff change settings on a whole mock exhibit, by its buttons or by touch."""

import json
from pathlib import Path

import pytest

from hardware.panel import Released
from kiosk import testing
from kiosk.app.faults import fault_log
from kiosk.app.mock_exhibit import MockExhibit
from kiosk.app.parts import make_look
from kiosk.config import screen_changes
from kiosk.config.load import load, load_or_last_good, parse, understood
from kiosk.config.settings import OPTIONS
from kiosk.model.events import Order, Picked, Touched
from kiosk.views.screen.layout import lay_out
from tests.commands import nimatron

SMALL = "[buttons]\nrows = [17, 27, 22]\nless = false\nmore = false\n"
ONE_ROW = "[buttons]\nrows = [17]\n"
ONE_BUTTON = ONE_ROW + "less = false\nmore = false\n"
TOUCH = "[buttons]\nenabled = false\n"
FILE = Path("config.toml")


class Staff(MockExhibit):
    """Finds each line by its words. A new one is a new start of the exhibit."""

    saves_settings = True

    def __init__(self):
        super().__init__(load(None), seed=1)
        screen_changes.forget_outdated(self.settings.source)
        self.send(Order.SERVICE)

    def read(self, text):
        return self.languages["en"].read(text)

    def work(self, button):
        if self.settings.cabinet.touch_only:
            self.send(Touched(button))
            self.send(Released(button))
        else:
            assert button in self.settings.buttons.pins
            self.press(button)
        self.wait(0.5)

    def line(self, label):
        for _page in range(12):
            lines = self.loop.picture.body.lines
            if found := [line for line in lines if self.read(line.label).startswith(label)]:
                return found[0]
            assert self.read(lines[-1].label).startswith("More")
            self.work(lines[-1].button)
        raise AssertionError(f"no line {label}")

    def choose(self, *labels):
        for label in labels:
            self.work(self.line(label).button)

    def select(self, label, value):
        line = self.line(label)
        index = [self.read(each) for each in line.values].index(value)
        if self.settings.cabinet.touch_only and len(line.values) <= 15:
            self.send(Picked(line.button, index))
        while self.line(label).chosen != index:
            self.work(line.button)

    def change(self, section, label, value):
        self.choose("Settings", section, label)
        for field, wanted in value.items() if isinstance(value, dict) else [(label, value)]:
            self.select(field, wanted)
        self.work("go")
        news = self.state()["news"]
        self.work("go")
        self.work("go")
        return news


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    started = []

    def start(text=None):
        if text is not None:
            FILE.write_text(text)
        started.append(Staff())
        return started[-1]

    yield start
    for staff in started:
        staff.close()
        assert staff.loop.crashes == 0


def test_a_makers_test_changes_a_setting_and_writes_none_of_the_makers_files():
    class Maker(testing.Exhibit):
        read, work, line, choose = Staff.read, Staff.work, Staff.line, Staff.choose
        select, change = Staff.select, Staff.change

    with Maker() as exhibit:
        exhibit.send(Order.SERVICE)
        exhibit.change("Game", "Level", "Novice")
        assert exhibit.settings.game.level == "novice"
    assert list(Path.home().iterdir()) == []


@pytest.mark.parametrize("cabinet", [SMALL, TOUCH], ids=["buttons", "touch"])
def test_changes_are_in_force_at_once_and_after_a_power_cut(start, cabinet):
    staff = start(text := f"# Our own note\n{cabinet}[game]\nstart = '3,5,7'  # and another\n")
    assert staff.change("Game", "Level", "Novice") == "Saved."
    staff.change("Game", "First game", "Grundy")
    staff.change("Exhibit", "First language", "Danish")
    staff.change("Exhibit", "Languages", {"French": "no", "Spanish": "no"})
    staff.change("Sound", "Volume", "20")
    staff.change("Screen", "Turn", "90")
    staff.change("Hours", "Friday", {"The day": "open from…", "Opens": "10:00", "Closes": "01:30"})
    staff.work("go")
    assert (staff.state()["phase"], staff.state()["language"]) == ("attract", "da")
    for settings in (understood(staff.settings), understood(start().settings)):
        assert settings["game"].items() >= {"level": "novice", "start": "deal"}.items()
        assert settings["exhibit"]["languages"] == ["en", "da", "de"]
        assert (settings["sound"]["volume"], settings["screen"]["rotate"]) == (20, 90)
        assert (settings["game"]["name"], settings["hours"]["friday"]) == ("grundy", "10:00-01:30")
    assert FILE.read_text() == text


def test_every_setting_with_a_label_can_be_changed_and_is_read_back(start):
    staff = start(TOUCH)
    for section, name in screen_changes.ON_SCREEN.values():
        before = staff.settings.value((section, name))
        staff.choose("Settings", section.title(), OPTIONS[section][name].label + ":")
        staff.work("row2" if OPTIONS[section][name].kind.many else "row1")
        for _ in ("save", "back", "back"):
            staff.work("go")
        assert (section, name) in staff.settings.screen_changes
        assert name == "languages" or staff.settings.value((section, name)) != before
    assert understood(load(None)) == understood(staff.settings)
    assert load(None).warnings == ()


@pytest.mark.parametrize(("size", "least"), [((800, 480), 64), ((1080, 1920), 144)])
def test_every_setting_has_targets_that_a_finger_can_hit(start, size, least):
    staff = start(TOUCH + '[hours]\nopen = "9-17"')
    look = make_look(staff.settings, staff.languages, show_keys=False)
    for section, name in screen_changes.ON_SCREEN.values():
        staff.choose("Settings", section.title(), OPTIONS[section][name].label + ":")
        for _ in ("the value", "its section", "the sections"):
            for rect, event in lay_out(staff.loop.picture, size, look).targets:
                assert min(rect[2:]) >= least - 1, (name, event)
            staff.work("go")


def test_a_fault_in_the_theme_is_listed(tmp_path):
    settings = parse('[theme]\nlogo = "lost.png"', tmp_path / "config.toml")
    with fault_log() as log, MockExhibit(settings, seed=1) as exhibit:
        exhibit.add_staff_tools(None, log.faults)
        exhibit.send(Order.SERVICE)
        exhibit.press("row2", "row2")
        assert "lost.png" in " ".join(exhibit.words())


def test_staff_can_test_a_picture_before_its_card_is_shown(start):
    Path("cards").mkdir()
    Path("cards/cut.jpg").write_bytes(b"\xff\xd8\xff")
    staff = start(SMALL + '[theme]\ncards = "cards"')
    staff.choose("Tests", "The logo")
    assert "cut.jpg: This picture is damaged" in " ".join(staff.words())


def test_a_new_volume_is_heard_and_other_changes_are_silent(start):
    staff, heard = start(SMALL), []
    staff.devices.play = lambda cue: heard.append(staff.settings.sound.volume)
    staff.change("Game", "Level", "Novice")
    staff.change("Sound", "Volume", "20")
    assert heard == [20]


def test_the_last_change_wins_setting_by_setting(start):
    staff = start('[game]\nlevel = "expert"')
    staff.change("Game", "Level", "Novice")
    staff.change("Sound", "Volume", "20")
    settings = start('[game]\nlevel = "expert"\n[sound]\nvolume = 50').settings
    assert (settings.game.level, settings.sound.volume) == ("novice", 50)
    assert start("#").settings.game.level == "expert"
    settings = start('[game]\nlevel = "expert"').settings  # as at first: nothing old returns
    assert (settings.game.level, settings.sound.volume) == ("expert", 50)


def test_a_language_that_was_switched_off_stays_off_after_a_restart(start):
    staff = start(TOUCH)
    staff.change("Exhibit", "Languages offered", {"French": "no"})
    staff.change("Exhibit", "First language", "Danish")
    staff.change("Exhibit", "Languages offered", {"English": "no"})
    assert start().settings.exhibit.languages == ("da", "de", "es")


def test_a_change_wins_over_an_edit_made_while_the_exhibit_ran(start):
    staff = start("[sound]\nvolume = 10")
    FILE.write_text("[sound]\nvolume = 90")
    staff.change("Sound", "Volume", "20")
    assert start().settings.sound.volume == 20


@pytest.mark.parametrize("broken", ["", "[sound]\nvolume = loud", "\0\0\0"])
def test_a_broken_file_does_not_end_a_change(start, tmp_path, broken):
    start(good := "[sound]\nvolume = 10").change("Sound", "Volume", "20")
    (copy := tmp_path / "last-good.toml").write_text(good)
    FILE.write_text(broken)
    assert load_or_last_good(None, copy)[0].sound.volume == 20
    screen_changes.forget_outdated(FILE)
    assert start(good).settings.sound.volume == 20


@pytest.mark.parametrize(("fixed", "volume"), [("10", 20), ("70", 70)])
def test_a_change_made_while_the_file_is_broken_lasts_unless_the_fix_is_new(start, fixed, volume):
    staff = start("[sound]\nvolume = 10")
    FILE.write_text("[sound]\nvolume = loud")
    staff.change("Sound", "Volume", "20")
    assert start(f"[sound]\nvolume = {fixed}").settings.sound.volume == volume


def test_check_says_where_a_value_came_from_and_other_files_are_left_alone(start):
    start("[sound]\nvolume = 10").change("Sound", "Volume", "20")
    told = "[sound] volume is 20, set on the service screen. The file says 10."
    assert told in nimatron("check").out
    Path("other.toml").write_text("[sound]\nvolume = 10")
    other = json.loads(nimatron("check", "--config", "other.toml", "--json").out)
    assert other["sound"]["volume"] == 10


@pytest.mark.parametrize("cabinet", [SMALL, ONE_ROW, TOUCH], ids=["buttons", "one row", "touch"])
def test_cancel_changes_nothing_and_undo_returns_to_the_file(start, cabinet):
    staff = start(cabinet + "[game]\nname = 'simple'\n[sound]\nvolume = 35")
    staff.change("Sound", "Volume", "20")
    staff.choose("Settings", "Sound", "Volume")
    staff.select("Volume", "35")
    staff.choose("Cancel")
    assert staff.settings.sound.volume == 20
    staff.work("go")
    staff.choose("Undo")
    staff.select("Undo", "yes")
    staff.work("go")
    assert staff.settings.sound.volume == start().settings.sound.volume == 35


def test_only_games_that_fit_are_offered_and_one_that_stops_fitting_is_named(start):
    start("").change("Game", "First game", "Nimbi")
    staff = start("[buttons]\nrows = [5, 6]")
    assert staff.settings.game.name == "nim"
    assert '"nimbi" from the service screen is not used' in staff.settings.warnings[0]
    staff.choose("Settings", "Game", "First game")
    assert "nimbi" not in map(staff.read, staff.line("First game").values)


def test_a_change_that_cannot_be_saved_says_so(start):
    staff = start("")
    screen_changes.path().mkdir(parents=True)
    staff.choose("Settings", "Sound", "Volume", "Volume")
    staff.work("go")
    assert "could not be saved" in staff.read(staff.loop.picture.body.lines[0])
    assert staff.settings.sound.volume == 60


@pytest.mark.parametrize("damage", ["", '{"": 3', "[]", '{"x": {"sound.volume": 1}}'])
def test_damaged_changes_are_named_and_replaced(start, damage):
    screen_changes.path().parent.mkdir(parents=True)
    screen_changes.path().write_text(damage)
    staff = start("#")
    assert "cannot be read" in staff.settings.warnings[0]
    staff.change("Sound", "Volume", "20")
    assert (load(None).sound.volume, load(None).warnings) == (20, ())


def test_one_row_button_and_go_turn_every_page_and_save_a_change(start):
    staff = start(ONE_BUTTON + "[game]\nlevel = 'expert'")
    staff.choose("Settings", "Game", "Level")
    staff.select("Level", "Novice")
    assert staff.state()["prompt"] == "Press go for this line, or 1 for the next."
    while staff.state()["prompt"] != "Choose, and then save.":
        staff.work("row1")
    staff.work("go")
    assert staff.state()["news"] == "Saved."
    assert load(None).game.level == "novice"
