"""The languages, and their catalogues of translations."""

import re
from pathlib import Path

OUR_CATALOGUES = Path(__file__).with_name("locale")
TEMPLATE = OUR_CATALOGUES / "nimatron.pot"
LANGUAGE_TABLE = Path(__file__).with_name("language_table.json")
GAP = re.compile(r"\{(\w+)\}")  # a place in a message for a number or a name
LONGEST_TEXT = 600  # the screen cuts a text to this many characters
