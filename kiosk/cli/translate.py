"""`nimatron translate`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from kiosk import safe_write
from kiosk.cli.language_checks import language_code, share_done
from kiosk.cli.options import config_option
from kiosk.config.load import FILE_NAME, load
from kiosk.errors import BadInput
from kiosk.i18n import po_file
from kiosk.i18n.language import our_catalogue
from kiosk.i18n.po_file import Entry, PoFile
from kiosk.i18n.review import Review, template
from kiosk.i18n.update import updated

GUIDE = """\
# Write your words between the quotes after each msgstr, and leave each msgid as it is.
# Keep each {word} as it is: the exhibit puts a number or a name there. You may move it.
# An empty msgstr keeps what the exhibit says now. Then run: nimatron check"""


@click.command()
@click.argument("code")
@config_option
def translate(code: str, config_path: Path | None) -> None:
    """Write translations/CODE.po to fill in, or bring it up to date."""
    code, settings = language_code(code), load(config_path)
    path = (settings.exhibit.translations or Path("translations")) / f"{code}.po"
    existed = path.exists()
    try:
        old = po_file.read(path) if existed else PoFile([Entry("", comments=GUIDE.split("\n"))])
    except BadInput as broken:
        raise BadInput(f"{broken} The file is left as it is.") from None
    path.parent.mkdir(parents=True, exist_ok=True)
    safe_write.write(path, po_file.write(updated(old, _with_our_words(code), code)))
    review = Review(path, code)
    for trouble in review.troubles:
        click.echo(trouble, err=True)
    click.echo(
        f"{'Updated' if existed else 'Wrote'} {path}: {share_done(review.done)} are filled in."
    )
    if gone := [e for e in old.messages if e.english not in template() and any(e.forms.values())]:
        click.echo(f"Lines that the exhibit no longer says are at the end, after #~ ({len(gone)}).")
    if settings.source is None:
        click.echo(f"The exhibit needs a {FILE_NAME} to find it. `nimatron init` writes one.")
    if code not in settings.exhibit.languages:
        click.echo(f'To offer it, add "{code}" to languages, under [exhibit] in the settings.')


def _with_our_words(code: str) -> Iterator[Entry]:
    """The messages, each with a note of our translation, if the language is built in."""
    ours = our_catalogue(code)
    for entry in template().values():
        words = ours.gettext(entry.english) if ours else entry.english
        note = [f"#. Now: {' '.join(words.split())}"] if words != entry.english else []
        yield replace(entry, comments=[*entry.comments, *note])
