"""Keeps the exhibit's own catalogues: python -m tools.catalogues [CODE...]

With no code, it gathers every message into nimatron.pot and then does every language.
With codes, it touches only those languages' files, and starts any that is new.

For a language it adds new messages with an empty msgstr, drops those that are gone, compiles the
.mo file that the exhibit reads, and names each entry that would not work.
"""

import sys
from datetime import UTC, datetime
from io import BytesIO

from babel import Locale
from babel.messages import mofile, pofile

from kiosk import safe_write
from kiosk.errors import BadInput
from kiosk.i18n import OUR_CATALOGUES, TEMPLATE, po_file
from kiosk.i18n.po_file import Entry, PoFile
from kiosk.i18n.review import Review, template
from kiosk.i18n.update import updated
from tools.messages import gather

MARK = "# Nimatron in {language}. Model-translated, and not checked by a native speaker."
FIXED_DATE = datetime(2026, 1, 1, tzinfo=UTC)  # so that the same words give the same .mo file


def write_template() -> None:
    header = next(entry for entry in po_file.read(TEMPLATE).entries if entry.is_header)
    safe_write.write(TEMPLATE, po_file.write(PoFile([header, *gather()])))
    template.cache_clear()


def compiled(code: str) -> bytes:
    with (OUR_CATALOGUES / f"{code}.po").open("rb") as file:
        catalogue = pofile.read_po(file, abort_invalid=True)
    catalogue.creation_date = FIXED_DATE
    for message in [each for each in catalogue if each.pluralizable and not all(each.string)]:
        catalogue.delete(message.id)
    written = BytesIO()
    mofile.write_mo(written, catalogue)
    return written.getvalue()


def update(code: str) -> bool:
    """Update one language, and return whether every entry works."""
    path = OUR_CATALOGUES / f"{code}.po"
    mark = MARK.format(language=Locale.parse(code).english_name)
    old = po_file.read(path) if path.exists() else PoFile([Entry("", comments=[mark])])
    new = updated(old, template().values(), code)
    safe_write.write(path, po_file.write(PoFile([e for e in new.entries if not e.obsolete])))
    safe_write.write(path.with_suffix(".mo"), compiled(code))
    review = Review(path, code)
    missing = len(template()) - len(review.done)
    print(*review.troubles, f"{path.name}: {missing} of {len(template())} to translate", sep="\n")
    return not review.troubles


def main(codes: list[str]) -> None:
    if not codes:
        write_template()
        codes = sorted(path.stem for path in OUR_CATALOGUES.glob("*.po"))
    try:
        results = [update(code) for code in codes]
    except BadInput as broken:
        sys.exit(str(broken))
    sys.exit(not all(results))


if __name__ == "__main__":
    main(sys.argv[1:])
