"""Every language's own name and plural rule, from Unicode. `tools.language_table` writes them."""

import json
import re
from typing import NamedTuple

from kiosk.i18n import LANGUAGE_TABLE


class Usual(NamedTuple):
    name: str
    plural_forms: str = ""


def usual(code: str) -> Usual:
    table = json.loads(LANGUAGE_TABLE.read_bytes())
    exact = code.replace("@latin", "_Latn").replace("@cyrillic", "_Cyrl").partition("@")[0]
    tried = exact, re.sub(r"_([A-Z]{2}|\d{3})", "", exact), exact.partition("_")[0]
    return next((Usual(*table[each]) for each in tried if each in table), Usual(code))
