"""GNU msgfmt, as the judge of what a .po file means, and some messages to translate."""

import gettext
import io
import shutil
import subprocess

import pytest

from kiosk.i18n import GAP
from kiosk.i18n.review import template
from kiosk.model.text import Text

needs_msgfmt = pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs GNU gettext")

ATTRACT = "Can you beat the machine? Press any button."
ROW = "Row {row}"
COUNTED = next(
    entry
    for entry in template().values()
    if entry.plural and GAP.findall(entry.english) == GAP.findall(entry.plural) == ["n"]
)


def counted(n):
    return Text(COUNTED.english, (("n", n),), COUNTED.plural)


def header(charset="UTF-8", plural=None):
    rule = f'"Plural-Forms: {plural}\\n"\n' if plural else ""
    return f'msgid ""\nmsgstr "Content-Type: text/plain; charset={charset}\\n"\n{rule}\n'


def plural_entry(*forms):
    lines = "".join(f'msgstr[{number}] "{words}"\n' for number, words in enumerate(forms))
    return f'msgid "{COUNTED.english}"\nmsgid_plural "{COUNTED.plural}"\n{lines}'


def msgfmt(path, *options):
    done = subprocess.run(["msgfmt", *options, "-o", "-", path], capture_output=True)
    assert done.returncode == 0, done.stderr
    return gettext.GNUTranslations(io.BytesIO(done.stdout))
