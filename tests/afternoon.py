"""An open day's queue on mock pins. It notes each press and touch as a command for xdotool."""

from kiosk.app.parts import make_look
from kiosk.model.events import Asked
from kiosk.views.screen.layout import lay_out
from tests.visitor import Exhibit

SEED, SIZE = 1, (800, 480)
GAME = {"start": "3,4,5", "think_seconds": 0}
KEYS = {"go": "Return", "less": "Left", "more": "Right", "hint": "h", "more_games": "g"}
SPARE_SECONDS = 0.4  # added to each pause, since a real window is slower than mock pins


class Queue(Exhibit):
    def __init__(self, folder):
        super().__init__("", SEED, folder, **GAME)
        self.visits, self._noted_at = [], 0.0

    def _note(self, *words):
        pause, self._noted_at = self.clock.now() - self._noted_at, self.clock.now()
        pause += SPARE_SECONDS if pause > 0.2 else 0
        self.visits[-1] += ["sleep", f"{pause:.2f}", *map(str, words)]

    def contact(self, button, closed):
        self._note("keydown" if closed else "keyup", KEYS.get(button, button[-1]))
        super().contact(button, closed)

    def let_the_machine_move(self):
        """On mock pins its answer takes no time at all."""
        self.wait(0.25)
        super().let_the_machine_move()

    def key(self, shortcut):
        self.wait(0.6)
        self._note("key", KEYS[shortcut])
        self.send(Asked(shortcut))

    def touch(self, shortcut):
        self.wait(0.6)
        canvas = lay_out(self.picture, SIZE, make_look(self.settings, self.languages, True))
        ((x, y, w, h),) = (rect for rect, event in canvas.targets if event == Asked(shortcut))
        self._note("mousemove", x + w // 2, y + h // 2, "click", 1)
        self.send(Asked(shortcut))


def champion(queue):
    queue.play_well()


def loser(queue):
    queue.play_badly()


def champion_twice(queue):
    """The second win earns no token."""
    queue.play_well()
    queue.start()
    queue.play_well()


def takes_a_hint(queue):
    queue.key("hint")
    queue.wait(0.5)
    queue.play_well()


def two_friends(queue):
    queue.key("more_games")
    queue.touch("two_players")
    queue.wait(0.5)
    queue.play_badly()


def leaves_it_on_novice(queue):
    """Whoever comes next could win no token at this level."""
    queue.key("more_games")
    queue.choose("row2", "row2", "go")
    queue.wait(0.5)
    queue.play_well()


PEOPLE = 5 * [
    loser,
    leaves_it_on_novice,
    champion,
    champion_twice,
    two_friends,
    champion,
    takes_a_hint,
    loser,
]
EXPECTED = {"visits": 40, "champions": 15, "visitor_wins": 30, "machine_wins": 10, "friends": 5}


def play_afternoon(folder):
    """Two in three hold GO for the next player, and the others touch the screen."""
    with Queue(folder) as queue:
        for number, person in enumerate(PEOPLE):
            queue.visits.append([])
            queue.start()
            queue.wait(0.5)
            person(queue)
            queue.wait(1.1)
            queue.hold_go() if number % 3 else queue.touch("next_player")
    return queue


def figures(report):
    friends = report["apart"]["two_players"]["games"]
    return {name: report.get(name) for name in EXPECTED} | {"friends": friends}
