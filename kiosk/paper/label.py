"""A page to print: the label for the cabinet, and cards for visitors to take home."""

import segno

from kiosk.config.settings import Settings
from kiosk.games.nim.explainer import NimExplainer
from kiosk.games.registry import GAMES
from kiosk.i18n.language import Language, Languages
from kiosk.model.history import NIMATRON, SOLVED
from kiosk.model.text import say
from kiosk.paper.printed_page import render
from kiosk.theme.page import PageStyle
from kiosk.visit.holds import HOW_TO_SWITCH

LONGEST_NAME = 60


def label_page(settings: Settings, language: Language, style: PageStyle, cards_only: bool) -> str:
    name, link, game = settings.exhibit.name, settings.exhibit.link, GAMES[settings.game.name]
    # The label may say "column", as the screen does. The cards' coins always lie in rows.
    in_columns = settings.screen.heaps == "columns"
    as_on_screen = Languages([language.code], settings.exhibit.translations, in_columns)
    qr = segno.make_qr(link, encoding="utf-8") if link else None
    steps = (
        say("Press any button to start."),
        game.picker.how_to_pick,
        say("Press GO. Then the machine moves."),
    )
    return render(
        "label.html",
        language,
        style,
        read_label=as_on_screen[language.code].read,
        name=name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…",
        rule=game.rule(settings.game.ending or game.ending),
        steps=steps,
        speech=HOW_TO_SWITCH if settings.sound.speech_in_use == "offered" else None,
        history=(SOLVED, NIMATRON),
        trick=NimExplainer().summary(),
        cards_only=cards_only,
        link=link,
        qr=qr and qr.svg_data_uri(light="white", omitsize=True),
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
