"""The look of the screen, which stays the same from one picture to the next."""

from typing import NamedTuple

from kiosk.i18n.language import Languages
from kiosk.theme.theme import NO_THEME, Theme
from kiosk.views.screen.palette import ENAMEL, Palette
from kiosk.views.screen.photos import Photos


class Look(NamedTuple):
    """What the staff set for the screen."""

    name: str
    languages: Languages
    palette: Palette = ENAMEL
    still: bool = False  # reduced motion
    show_keys: bool = True
    theme: Theme = NO_THEME
    photos: Photos = Photos()
    link: str | None = None  # a champion sees it as a QR code
