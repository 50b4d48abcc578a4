"""Plural rules: which form of a message goes with which number."""

import gettext
import re
from collections import defaultdict
from functools import cache

from kiosk.i18n.language_table import usual

MOST_FORMS = 20  # no language has more than six
NUMBERS_TRIED = range(200)


class PluralRule:
    """The rule in a header. Raises `ValueError` if there is none that works."""

    def __init__(self, header: str) -> None:
        count = re.search(r"nplurals=\s*(\d+)", header)
        formula = re.search(r"plural=([^;\n]*)", header)
        if not count or not formula:
            raise ValueError("it needs both nplurals= and plural=")
        self.count = min(int(count[1].lstrip("0")[:9] or 0), MOST_FORMS) or 1
        self.header = f"nplurals={self.count}; plural={formula[1].strip()};"
        self.numbers: dict[int, list[int]] = defaultdict(list)  # the numbers that use each form
        try:
            self._formula = gettext.c2py(formula[1].strip())  # it refuses long and deep formulas
            for n in NUMBERS_TRIED:
                self.numbers[self._in_range(self._formula(n))].append(n)
        except (SyntaxError, ZeroDivisionError):
            raise ValueError("its formula cannot be calculated") from None

    def form(self, n: int) -> int:
        try:
            return self._in_range(self._formula(n))
        except ZeroDivisionError:
            return 0

    def _in_range(self, form: int) -> int:
        return form if 0 <= form < self.count else 0  # as GNU gettext does


ONE_OR_MANY = PluralRule("nplurals=2; plural=(n != 1);")  # gettext's rule where none is given


@cache
def usual_rule(code: str) -> PluralRule:
    header = usual(code).plural_forms
    return PluralRule(header) if header else ONE_OR_MANY


def rule_without_header(code: str, has_two_forms: bool) -> PluralRule:
    """With no header, gettext expects two forms. For other counts, use the usual rule."""
    return ONE_OR_MANY if has_two_forms and usual_rule(code).count != 2 else usual_rule(code)
