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
    return Usual(*table.get(exact) or table.get(re.split("[_@]", code)[0], [code]))
