"""Brings the catalogues up to date with the code: python -m tools.catalogues

It gathers every message into nimatron.pot, adds the new ones to each .po file with an empty
translation, drops those that are gone, and compiles the .mo files that the exhibit reads.
"""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, extract, pofile

from kiosk.i18n.language import OUR_CATALOGUES
from kiosk.i18n.po_file import TEMPLATE, mo_bytes

SOURCE = Path(__file__).parents[1] / "kiosk"
PARTS = ("games", "visit", "views", "i18n", "model")
KEYWORDS = {"say": None, "say_count": (1, 2)}


def gather() -> Catalog:
    template = Catalog(project="Nimatron", fuzzy=False)
    for path in sorted(path for part in PARTS for path in (SOURCE / part).rglob("*.py")):
        for _, message, _, _ in extract.extract_from_file("python", path, KEYWORDS):
            template.add(message, locations=[(path.relative_to(SOURCE).as_posix(), None)])
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def entries(catalogue: Catalog) -> bytes:
    written = BytesIO()
    pofile.write_po(written, catalogue, width=0, omit_header=True, ignore_obsolete=True)
    return written.getvalue().rstrip() + b"\n"


def rewrite(path: Path, catalogue: Catalog) -> None:
    """The header stays as it was written, so that no date in it changes."""
    header = path.read_bytes().partition(b"\n\n")[0].rstrip()
    path.write_bytes(header + b"\n\n" + entries(catalogue))


def main() -> None:
    template = gather()
    rewrite(TEMPLATE, template)
    for path in sorted(OUR_CATALOGUES.glob("*.po")):
        catalogue = read(path)
        catalogue.update(template, no_fuzzy_matching=True)
        rewrite(path, catalogue)
        path.with_suffix(".mo").write_bytes(mo_bytes(read(path)))
        missing = [
            message.id for message in catalogue if message.id and not any(message.string or "")
        ]
        print(f"{path.name}: {len(missing)} of {len(catalogue)} not translated")


if __name__ == "__main__":
    main()
