import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hardware.panel import Button, Frame, Pressed, Released
from kiosk.model.events import Asked, Thought
from kiosk.model.picture import Menu
from kiosk.model.record import Kind, Played, Result
from kiosk.records.recorder import Recorder
from kiosk.report import export
from kiosk.service.screen import ServiceScreen

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the fake Pi has POSIX paths")

SMALL = "[buttons]\nrows = [17, 27, 22]\nless = false\nmore = false\n"
WIRED = (Button.ROW1, Button.ROW2, Button.ROW3, Button.GO)
POWER_OFF = "systemctl --no-ask-password poweroff"


def words(text):
    return dict(text.values)["words"]


class Staff:
    """Finds each control by its label, on a cabinet with three rows and no less or more."""

    def __init__(self, settings, pi, records):
        self.now, self.faults, self.stuck, self.questions = 0.0, [], [], []
        self.screen = ServiceScreen(
            settings, records, lambda: self.faults, lambda: self.stuck, self.now, pi
        )

    @property
    def picture(self):
        return self.screen.picture(self.now)

    @property
    def labels(self):
        menu = self.picture.body.lines if isinstance(self.picture.body, Menu) else ()
        return {words(each.label): each for each in (*menu, *self.picture.controls)}

    def send(self, event):
        self.now += 0.1
        self.questions += self.screen.step(event, self.now)

    def press(self, button):
        self.send(Pressed(button))
        self.send(Released(button))

    def think(self):
        while self.questions:
            question = self.questions.pop(0)
            self.send(Thought(question, question.work()))

    def wait(self):
        """Until something changes besides the clock at the bottom."""
        before = self.picture.body
        while self.picture.body == before and not self.screen.done:
            self.now = self.screen.deadline(self.now)
            self.screen.step(None, self.now)

    def choose(self, *labels):
        for label in labels:
            if not any(name.startswith(label) for name in self.labels):
                self.choose(next(name for name in self.labels if name.startswith("More")))
            (control,) = (each for name, each in self.labels.items() if name.startswith(label))
            if control.button:
                assert control.button in WIRED
                self.press(control.button)
            else:
                self.send(Asked(control.action))
            self.think()

    def read(self):
        """Every page, and then back to the menu."""
        lines = []
        while not isinstance(self.picture.body, Menu):
            assert len(self.picture.body.lines) <= 10
            lines += map(words, self.picture.body.lines)
            self.press(Button.GO)
        return lines


@pytest.fixture
def records(tmp_path):
    path = tmp_path / "nimatron.db"
    recorder = Recorder(path, "Nimatron")
    for result in (Result.MACHINE, Result.MACHINE, Result.VISITOR):
        game = ("nim", Kind.MATCH, "expert", "normal", True, "1,2", ("1,1",), "en", False, False)
        recorder.add(Played(*game, seconds=9.0, result=result, round=1, after_why=False))
    recorder.close()
    return path


@pytest.fixture
def staff(settings_of, pi, records):
    return Staff(settings_of(SMALL), pi, records)


def test_it_closes_on_leave(staff):
    staff.choose("Tests", "Back")
    assert not staff.screen.done
    staff.choose("Leave")
    assert staff.screen.done


def test_it_closes_five_minutes_after_the_last_touch(staff):
    staff.now = 100.0
    staff.choose("Tests")
    touched = staff.now
    staff.wait()
    assert staff.screen.done
    assert staff.now == touched + 300


def test_the_lamp_test_lights_the_lamp_that_it_asks_about(staff):
    staff.choose("Tests", "Lamps", "Yes", "Yes")
    assert words(staff.picture.heading) == "Is lamp 2 of row 1 lit?"
    assert staff.picture.lamps == Frame(frozenset({(0, 1)}))
    staff.choose("No", "Another", *["Yes"] * 33)
    assert staff.picture.lamps == Frame()
    staff.press(Button.GO)  # once too often
    staff.now += 2
    assert [line.split(":")[0] for line in staff.read()] == ["Dead", "Swapped"]


@pytest.mark.parametrize("test", ["Lamps", "Buttons"])
def test_a_test_can_be_stopped_by_touch(staff, test):
    staff.choose("Tests", test, "Stop")
    assert words(staff.picture.heading) == "Tests"


def test_the_button_test_passes_over_a_dead_button_and_a_stuck_one(staff):
    staff.stuck = [Button.ROW3]
    staff.choose("Tests", "Buttons")
    assert not any(control.button for control in staff.picture.controls)
    staff.wait()
    staff.press(Button.ROW2)
    staff.press(Button.GO)
    found = [line.split(" (")[0] for line in staff.read()]
    assert found == ["Stuck: the row 3 button", "Dead: the row 1 button"]


def test_the_doctors_worst_finding_comes_first(staff, pi):
    pi.state = "failed"
    staff.choose("Tests", "The computer")
    lines = staff.read()
    assert lines[0].startswith("Service (fault)")
    assert " (ok): " in lines[-1]


def test_the_counts_come_from_the_records(staff):
    staff.choose("Counts", "Counts", "All")
    lines = staff.read()
    assert lines[3:5] == ["The exhibit had 3 visits.", "A typical visit lasted 9 s."]
    assert lines[6:9] == ["Games: 3", "Won by visitors: 1", "Won by the machine: 2"]


@pytest.mark.parametrize(("month", "games"), [("This month", 3), ("Last month", 0)])
def test_the_counts_can_be_for_one_month(staff, month, games):
    staff.choose("Counts", "Counts", month)
    assert f"Games: {games}" in staff.read()


def test_damaged_records_are_explained_and_raise_nothing(staff, records):
    records.write_bytes(b"noise" * 1000)
    staff.choose("Counts", "Counts", "All")
    assert "nimatron.db" in " ".join(staff.read())


def test_every_fault_can_be_read_however_many_and_however_long(staff):
    staff.faults = [f"Fault {n}." for n in range(30)] + ["word " * 400 + "end."]
    staff.choose("Counts", "Faults")
    assert " ".join(staff.read()).split() == " ".join(staff.faults).split()


def test_each_fault_of_the_settings_has_its_own_line(staff):
    staff.faults = ["Fix this:\nconfig.toml:2: One.\nconfig.toml:5: Two."]
    staff.choose("Counts", "Faults")
    assert staff.read() == ["Fix this:", "config.toml:2: One.", "config.toml:5: Two."]


def test_the_report_goes_to_the_spare_stick_which_is_then_unmounted(staff, pi):
    pi.add_disk("sda", ("vfat", 5e8, "/boot/firmware"), ("ext4", 6e10, "/"), ("ext4", 9e11, None))
    pi.add_disk("sdb", ("ext4", 6e10, "/mnt/records"))
    pi.add_disk("sdc", ("vfat", 2e8, None), ("exfat", 8e9, None))
    pi.add_disk("nvme0n", ("ext4", 5e11, None), tran="nvme")
    staff.choose("Counts", "Save", "All")
    assert "safe to remove" in staff.read()[-1]
    saved = {str(path.relative_to(pi.path("media/nimatron"))) for path in pi.find("media/*/*/*")}
    assert saved == {"sdc2/Nimatron.html", "sdc2/Nimatron.csv"}
    assert pi.commands[-1].startswith("udisksctl unmount --block-device /dev/sdc2")


@pytest.mark.parametrize("trouble", ["no stick", "mount", "unmount", "full"])
def test_a_save_that_fails_never_says_that_it_is_done(staff, pi, monkeypatch, trouble):
    def full(*_):
        raise OSError(28, "No space left on device")

    if trouble != "no stick":
        pi.add_disk("sda", ("vfat", 8e9, None))
    if trouble == "full":
        monkeypatch.setattr(export, "save_report", full)
    pi.failing.add(trouble)
    staff.choose("Counts", "Save", "All")
    lines = staff.read()
    assert lines[0] == "That did not work."
    assert "safe" not in " ".join(lines)
    assert trouble == "unmount" or not any(v["mountpoint"] for d in pi.disks for v in d["children"])


def test_shutting_down_takes_a_second_and_different_button(staff, pi, monkeypatch):
    monkeypatch.setenv("STATE_DIRECTORY", "/var/lib/nimatron")
    staff.choose("More")
    button = staff.labels["Shut down"].button
    staff.press(button)
    staff.press(button)
    staff.think()
    assert pi.commands == []
    staff.choose("Shut down now")
    assert pi.commands == [POWER_OFF]


def test_a_laptop_is_never_shut_down(staff, pi, monkeypatch):
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
    staff.choose("Shut down", "Shut down now")
    assert "installed exhibit" in staff.read()[0]
    assert pi.commands == []


EVENTS = [*map(Pressed, Button), *map(Released, Button), Asked("cancel"), "wait", "think"]


@settings(
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.sampled_from(EVENTS), min_size=20, max_size=60))
def test_whatever_is_pressed_it_stays_drawable_and_does_no_slow_work(settings_of, pi, events):
    staff = Staff(settings_of(), pi, Path("/no/records.db"))
    for event in events:
        pi.commands.clear()
        if event == "think":
            staff.think()
        elif not staff.screen.done:
            staff.wait() if event == "wait" else staff.send(event)
            assert pi.commands == []
        picture = staff.picture
        assert picture.phase == "service"
        assert len(picture.controls) <= 4
        assert 0 < len(picture.body.lines) <= (4 if isinstance(picture.body, Menu) else 10)
        assert staff.screen.deadline(staff.now) > staff.now
