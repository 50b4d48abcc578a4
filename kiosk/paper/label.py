"""A page to print: the label for the cabinet, and cards for visitors to take home."""

from typing import NamedTuple

from kiosk.i18n.language import Language
from kiosk.model.board import Summary
from kiosk.model.picture import Card
from kiosk.model.text import Text, say
from kiosk.paper.printed_page import render
from kiosk.theme.page import PageStyle
from kiosk.theme.qr import qr_code

LONGEST_NAME = 60


class Label(NamedTuple):
    name: str
    rule: Text
    how_to_pick: Text
    history: tuple[Card, ...]
    speech: Text | None = None  # how to switch it on
    link: str | None = None  # for the cards


def paper_page(
    label: Label,
    label_language: Language,
    trick: Summary,
    language: Language,
    style: PageStyle,
    cards_only: bool = False,
) -> str:
    """The label may say "column", as the screen does. The cards' coins always lie in rows."""
    name = label.name
    steps = (
        say("Press any button to start."),
        label.how_to_pick,
        say("Press GO. Then the machine moves."),
    )
    return render(
        "label.html",
        language,
        style,
        read_label=label_language.read,
        name=name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…",
        label=label,
        steps=steps,
        trick=trick,
        cards_only=cards_only,
        qr=label.link and qr_code(label.link).svg_data_uri(light="white", omitsize=True),
        challenge=say("Can you beat the machine?"),
        card_title=say("How to win at Nim"),
        card_rule=say(
            "Lay out rows of coins. Take turns to take any number from one row. The last coin wins."
        ),
        twins=say("Twins are two bundles of the same size."),
        advice=(
            say("Leave only twins at every move."),
            say("If all are twins, let the other start."),
        ),
    )
