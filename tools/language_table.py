"""Writes every language's own name and plural rule: python -m tools.language_table

Staff's own languages need only these from Babel, which is 36 MB. So the exhibit ships this table.
"""

import json
from collections.abc import Iterator

from babel import Locale, UnknownLocaleError, localedata
from babel.core import get_global, parse_locale
from babel.messages.plurals import get_plural

from kiosk.i18n import LANGUAGE_TABLE
from kiosk.i18n.plurals import ONE_OR_MANY, PluralRule


def codes() -> Iterator[str]:
    """Babel's own codes, and shorter and older ones for the same languages: zh_TW, iw."""
    for identifier in localedata.locale_identifiers():
        language, territory, script, variant = parse_locale(identifier)[:4]
        if not variant and language != "root":
            for parts in [(script, territory), (script,), (territory,), ()]:
                yield "_".join(filter(None, (language, *parts)))
    yield from (code for code in get_global("language_aliases") if len(code) <= 3)


def plural_rule(locale: Locale) -> str:
    """Without the extra form that some languages have for millions."""
    rule = PluralRule(get_plural(locale).plural_forms)
    if rule.count == 3 and 1 not in rule.numbers:
        return "nplurals=2; plural=(n > 1);" if rule.form(0) == 0 else ONE_OR_MANY.header
    return rule.header


def main() -> None:
    lines = []
    for code in sorted(set(codes())):
        try:
            locale = Locale.parse(code)
        except UnknownLocaleError:
            continue
        name = locale.get_display_name() or code
        facts = [name[0].title() + name[1:], plural_rule(locale)]
        lines.append(f'"{code}": {json.dumps(facts, ensure_ascii=False)}')
    LANGUAGE_TABLE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
