"""The parts of an exhibit, each made from the settings."""

import logging
import math
from random import Random
from typing import TYPE_CHECKING

from kiosk.config.settings import Settings
from kiosk.games.registry import GAMES
from kiosk.i18n.language import Languages
from kiosk.model.history import HISTORY
from kiosk.visit.options import Choices, Options
from kiosk.visit.visit import Visit

if TYPE_CHECKING:
    from kiosk.views.screen.look import Look

log = logging.getLogger(__name__)


def load_languages(settings: Settings) -> Languages:
    exhibit, in_columns = settings.exhibit, settings.screen.heaps == "columns"
    languages = Languages(exhibit.languages, exhibit.translations, in_columns)
    for trouble in languages.troubles:
        log.warning("%s", trouble)
    return languages


def make_visit(settings: Settings, languages: Languages, seed: int | None, now: float) -> Visit:
    exhibit, chosen, game = settings.exhibit, settings.game, GAMES[settings.game.name]
    theme = settings.load_theme()
    for problem in theme.problems:
        log.warning("%s", problem)
    usual = Choices(
        game=game,
        level=chosen.level,
        ending=chosen.ending or game.ending,
        first=chosen.first,
        start=None if chosen.start is None else game.rules.read(chosen.start),
        language=languages.offered(exhibit.language),
        columns=chosen.show_columns,
        high_contrast=settings.screen.high_contrast,
        speech=settings.sound.speech_in_use == "always",
    )
    options = Options(
        usual=usual,
        games=tuple(GAMES[name] for name in settings.offered_games),
        languages=languages.names,
        cabinet=settings.cabinet,
        think_seconds=chosen.think_seconds,
        idle_seconds=math.inf if exhibit.presenter else exhibit.idle_seconds,
        warning_seconds=exhibit.warning_seconds,
        show_nim_sum=chosen.show_nim_sum,
        show_hints=chosen.show_hints,
        presenter=exhibit.presenter,
        positions=tuple(map(game.rules.read, chosen.positions)),
        cards=(*theme.cards, *HISTORY),
        offers_speech=settings.sound.speech_in_use == "offered",
        attract_languages=exhibit.attract_languages,
        start_in_shown_language=exhibit.start_in_shown_language,
        token_note=exhibit.token_note or "",
    )
    return Visit(options, Random().getrandbits(32) if seed is None else seed, now)


def make_look(settings: Settings, languages: Languages, show_keys: bool) -> "Look":
    from kiosk.views.screen.look import Look  # imports pygame, so only when needed
    from kiosk.views.screen.palette import HIGH_CONTRAST, palette_for
    from kiosk.views.screen.photos import Photos

    screen, theme = settings.screen, settings.load_theme()
    palette = HIGH_CONTRAST if screen.high_contrast else palette_for(theme.colours)
    name, still = settings.exhibit.name, screen.reduced_motion
    return Look(name, languages, palette, still, show_keys, theme, Photos(), settings.exhibit.link)
