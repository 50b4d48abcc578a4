"""Names and punctuation as people type them: matching, suggesting and quoting them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from kiosk.errors import BadInput

DOUBLE_QUOTES = "“”„‟«»″＂"
SINGLE_QUOTES = "‘’‚‛‹›′´`"
INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
_WIDE_SPACES = "\u00a0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_SPACES = str.maketrans(_WIDE_SPACES, " " * len(_WIDE_SPACES), INVISIBLE)
_MARKS = str.maketrans(
    dict.fromkeys(DOUBLE_QUOTES, '"')
    | dict.fromkeys(SINGLE_QUOTES, "'")
    | dict.fromkeys("‐‑‒–—―−", "-")
    | {"…": "...", "\u200c": "", "\u200d": ""}
)


def plain_spaces(text: str) -> str:
    """No-break spaces as ordinary ones, and zero-width ones left out."""
    return text.translate(_SPACES)


def plain(text: str) -> str:
    """A word processor's quotes, spaces, dashes and dots, in their ASCII forms."""
    return plain_spaces(text).translate(_MARKS)


def fold(word: str) -> str:
    """A name without its case, accents, spaces, `_` and `-`."""
    letters = unicodedata.normalize("NFKD", plain(word)).casefold()
    return re.sub(r"[\s_\u0300-\u036f-]", "", letters)


def find_name(word: str, known: Iterable[str]) -> str | None:
    """The known name that equals `word` after `fold`, or `None`. It does not correct typos."""
    return {fold(name): name for name in known}.get(fold(word))


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known name most like `word`, to suggest in a message. `likeness` is from 0 to 1."""
    names = {fold(name): name for name in known}
    close = get_close_matches(fold(word[:80]), names, n=1, cutoff=likeness)
    return names[close[0]] if close else None


def mistyped(word: str, known: Iterable[str]) -> str | None:
    """Like `nearest`, but never a name of another meaning: "abnormal" is not "normal" mistyped."""

    def outline(name: str) -> tuple[str, list[str]]:
        return fold(name)[:1], sorted(filter(str.isdigit, name))

    wanted = outline(word[:80])
    return nearest(word, (name for name in known if outline(name) == wanted), likeness=0.7)


def printable(text: str) -> str:
    """Control characters as spaces, so that they cannot add a line or control the terminal."""
    return "".join(c if c.isprintable() else " " for c in plain_spaces(text))


def excerpt(text: str, length: int = 60) -> str:
    """Someone's text, made short and safe enough to repeat on one line of a message."""
    return printable(text[:length]) + ("..." if len(text) > length else "")


def choose(word: str, known: Iterable[str], what: str) -> str:
    """Like `find_name`, but raises `BadInput`. `what` is the kind of name, such as "game"."""
    names = list(known)
    if (name := find_name(word, names)) is not None:
        return name
    guess = f' Did you mean "{near}"?' if (near := nearest(word, names)) else ""
    raise BadInput(f'There is no {what} "{excerpt(word)}".{guess} Choose from: {", ".join(names)}.')
