"""The typefaces: Jost for headings, and Atkinson Hyperlegible for all else."""

from enum import Enum

from kiosk.theme.files import OUR_FONTS


class Face(Enum):
    TEXT = OUR_FONTS["TEXT"]
    BOLD = OUR_FONTS["BOLD"]
    HEADING = OUR_FONTS["HEADING"]
