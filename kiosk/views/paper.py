"""A page to print: the label for the cabinet, and cards for visitors to take home."""

from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from kiosk.games.nim import CHOOSE_ROW, KEEP_PAIRING, SORT, Nim
from kiosk.games.nim_sum import GROUP_NAMES, PAIR_UP, pairing
from kiosk.games.rules import AnyGame, Ending
from kiosk.i18n.language import Language
from kiosk.model.text import say
from kiosk.views.faces import Face
from kiosk.visit.attract import HISTORY

TEMPLATE = Path(__file__).with_name("paper.html")
LONGEST_NAME = 60
SIZES = (4, 2, 1)
EXAMPLE = (3, 4, 5)


def paper_page(name: str, game: AnyGame, ending: Ending, language: Language) -> str:
    read, nim = language.read, Nim()
    best = next(nim.winning_moves(EXAMPLE, Ending.NORMAL))
    counts = [sum(bool(heap & size) for heap in EXAMPLE) for size in SIZES]
    steps = (
        say("Press any button to start."),
        game.how_to_pick,
        say("Press GO. Then the machine moves."),
    )
    leave = say("Cover that row. Add up what is left over now, and leave that many in it.")
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    return environment.from_string(TEMPLATE.read_text(encoding="utf-8")).render(
        code=language.code.replace("_", "-"),
        fonts={face.name: b64encode(face.value.read_bytes()).decode() for face in Face},
        name=name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…",
        challenge=read(say("Can you beat the machine?")),
        rule=read(game.rule(ending)),
        steps=map(read, steps),
        history=[(card.year, read(card.story)) for card in HISTORY[:3:2]],
        card_title=read(say("How to win at Nim")),
        card_rule=read(
            say(
                "Lay out rows of coins. Take turns to take any number from one row. "
                "The last coin wins."
            )
        ),
        trick=[read(step) for step in (SORT, PAIR_UP, CHOOSE_ROW, leave)],
        columns=[
            (size, read(GROUP_NAMES[size]), read(pairing(n)), n % 2)
            for size, n in zip(SIZES, counts, strict=True)
        ],
        rows=[(read(say("Row {row}", row=row)), heap) for row, heap in enumerate(EXAMPLE, 1)],
        has=lambda heap, size: heap & size,
        move=read(say("{move}, and everything pairs up.", move=nim.describe(EXAMPLE, best))),
        keep_on=read(KEEP_PAIRING),
        courtesy=read(say("If it all pairs up from the start, let the other player go first.")),
    )
