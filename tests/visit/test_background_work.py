"""A solver that takes its time loses no press, and a late answer does no harm."""

from hardware.panel import Button, Pressed
from kiosk.model.events import Asked, Thought


class SlowSolver(list):
    """Holds each question back until `answer` is called."""

    def __init__(self, cabinet):
        self.cabinet = cabinet
        cabinet.clock.think = self.append

    def answer(self, which=0):
        question = self.pop(which)
        self.cabinet.send(Thought(question, question.work()))


def test_presses_made_while_a_hint_is_worked_out_all_count(build):
    cabinet = build(start="3,5,7", show_hints=True)
    solver = SlowSolver(cabinet)
    cabinet.press("go")
    solver.answer()
    cabinet.press("row2", "row2", "row2", "less", "go")
    assert cabinet.prompt == "One moment…"
    solver.answer()
    assert (cabinet.phase, cabinet.position) == ("machine", "3,3,7")


def test_presses_made_while_a_game_is_dealt_count_but_a_double_press_does_not(cabinet):
    solver = SlowSolver(cabinet)
    cabinet.press("go", "row1")
    cabinet.wait(2)
    solver.answer()
    assert (cabinet.phase, cabinet.heaps) == ("visitor", [2, 5, 7, 0])
    cabinet.send(Asked("more_games"))
    cabinet.choose("row2", "go")
    cabinet.wait(2)
    solver.answer()
    assert cabinet.phase == "visitor"


def test_a_slow_solver_does_not_delay_the_sound_of_a_press(cabinet):
    SlowSolver(cabinet)
    heard_at = []
    cabinet.devices.play = lambda cue: heard_at.append(cabinet.clock.now() - pressed_at)
    pressed_at = cabinet.clock.now()
    cabinet.clock.post(Pressed(Button.GO))
    cabinet.wait(2)
    assert heard_at == [0]


def test_the_machines_answer_for_an_earlier_position_is_dropped(build):
    cabinet = build(start="3,5,7", think_seconds=0)
    cabinet.start()
    late = SlowSolver(cabinet)
    cabinet.press("row1", "go")
    del cabinet.clock.think
    cabinet.ask("lesson")
    cabinet.ask("leave_lesson")
    solver = SlowSolver(cabinet)
    cabinet.choose("row2", "row2", "go")
    late.answer()
    cabinet.wait(5)
    assert (cabinet.phase, cabinet.position) == ("machine", "3,3,7")
    solver.answer()
    assert cabinet.position == "3,3,0"


def test_a_late_answer_is_not_taken_for_the_one_that_is_awaited(cabinet):
    cabinet.start()
    solver = SlowSolver(cabinet)
    cabinet.press("row1", "go")
    cabinet.ask("lesson")
    solver.answer(0)
    assert cabinet.lesson is None
    while solver:
        solver.answer()
    assert cabinet.lesson["step"] == 1


def test_the_screen_says_by_itself_that_the_solver_is_slow(cabinet):
    SlowSolver(cabinet)
    cabinet.wait(3)
    cabinet.contact(Button.GO, True)
    cabinet.wait(0.02)
    assert cabinet.prompt != "One moment…"
    cabinet.wait(0.1)
    assert cabinet.prompt == "One moment…"
