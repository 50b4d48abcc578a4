"""Words for a visitor, kept untranslated until a view knows the language."""

from typing import NamedTuple


class Text(NamedTuple):
    """An English message with `{name}` gaps. A value in a gap is never read as a message."""

    message: str
    values: tuple[tuple[str, "Text | str | int"], ...] = ()
    plural: str | None = None


def say(message: str, **values: Text | str | int) -> Text:
    return Text(message, tuple(values.items()))


def say_count(one: str, many: str, n: int, **values: Text | str | int) -> Text:
    """A message whose wording depends on the number in its `{n}` gap."""
    return Text(one, (("n", n), *values.items()), many)


def verbatim(words: str | int) -> Text:
    """Words that are shown as they are, in every language."""
    return Text("{words}", (("words", words),))


def join(first: Text, second: Text) -> Text:
    """Two sentences, one after the other."""
    return Text("{first} {second}", (("first", first), ("second", second)))


class Refusal(Exception):
    """A press that is not allowed now, with the reason in a visitor's words."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason.message)
        self.reason = reason
