"""Brings a `.po` file up to date with the exhibit's messages, and keeps all that was written."""

import re
from collections.abc import Iterable
from dataclasses import replace

from kiosk.i18n.plurals import PluralRule, rule_without_header
from kiosk.i18n.po_file import CHARSET, Entry, PoFile, field_lines

# The comments that this program writes, and so may replace. All other comments are kept.
OUR_NOTE = re.compile(r"#\. (Where|Note|Forms|Now): |#:( \S+\.py)+$")


def updated(file: PoFile, messages: Iterable[Entry], code: str) -> PoFile:
    """The messages in their own order. The file's other entries follow them, as comments."""
    old_header = next((entry for entry in file.entries if entry.is_header), None)
    rest = sorted((e for e in file.entries if e is not old_header), key=_rank)
    header, rule = _header(old_header, file, code)
    own: dict[tuple[str | None, str], Entry] = {}
    doubles: list[str] = []
    for entry in rest:
        if entry.is_header or own.setdefault((entry.context, entry.english), entry) is not entry:
            doubles += _as_comments(entry)
    entries = [_merged(own.pop((None, new.english), None), new, rule) for new in messages]
    gone = [
        replace(entry, obsolete=True, comments=_own_comments(entry))
        for entry in own.values()
        if any(entry.forms.values()) or entry.extra or _has_remark(entry)
    ]
    return PoFile([header, *entries, *gone], [*file.last_comments, *doubles])


def _rank(entry: Entry) -> tuple[bool, bool, bool]:
    """Of two entries for one message, the one that the exhibit uses comes first."""
    return not any(entry.forms.values()), entry.obsolete, entry.fuzzy


def _own_comments(entry: Entry) -> list[str]:
    return [comment for comment in entry.comments if not OUR_NOTE.match(comment)]


def _has_remark(entry: Entry) -> bool:
    return any(not comment.startswith("#,") for comment in _own_comments(entry))


def _as_comments(entry: Entry) -> list[str]:
    lines = [*_own_comments(entry), *field_lines(entry), *(words for _, words in entry.extra)]
    return [f"# {part}" for line in lines for part in line.split("\n")]


def _header(old: Entry | None, file: PoFile, code: str) -> tuple[Entry, PluralRule]:
    text = CHARSET.sub("UTF-8", file.header)
    text = re.sub(r"(?m)^Plural-Forms: *nplurals=INTEGER.*\n?|^Language: *\n", "", text)
    try:
        rule = PluralRule(text)
    except ValueError:
        counts = {len(e.forms) for e in file.messages if e.plural and any(e.forms.values())}
        rule = rule_without_header(code, counts == {2})  # as they were read
    wanted = {
        "Project-Id-Version:": "Project-Id-Version: Nimatron",
        "Language:": f"Language: {code}",
        "plural=": f"Plural-Forms: {rule.header}",
        "charset=": "Content-Type: text/plain; charset=UTF-8",
    }
    lines = [*text.splitlines(), *(line for sign, line in wanted.items() if sign not in text)]
    return replace(old or Entry(""), forms={0: "".join(f"{line}\n" for line in lines)}), rule


def _merged(old: Entry | None, new: Entry, rule: PluralRule) -> Entry:
    notes = [comment for comment in new.comments if OUR_NOTE.match(comment)]
    blank = {0: ""}
    if new.plural is not None:
        blank = dict.fromkeys(range(rule.count), "")
        uses = (f"[{form}] is for {_examples(ns)}" for form, ns in sorted(rule.numbers.items()))
        notes.append(f"#. Forms: {'; '.join(uses)}")
    if old is None:
        flags = [comment for comment in new.comments if comment.startswith("#,")]
        return Entry(new.english, new.plural, blank, comments=[*notes, *flags])
    comments, written = _own_comments(old), any(old.forms.values())
    forms = blank | old.forms if written else blank
    extra = old.extra
    if new.plural is None:
        extra = [*extra, *((0, words) for form, words in forms.items() if form and words)]
    # An entry that the exhibit did not use before is marked fuzzy, so that the translator checks it
    # first.
    if written and not old.fuzzy and (old.obsolete or bool(old.plural) != bool(new.plural)):
        comments = _marked_fuzzy(comments)
    # gettext's order: remarks, notes, flags, and then the lines of an earlier msgid.
    order = {"#.": 1, "#:": 2, "#,": 3, "#|": 4, "#~": 4}
    comments = sorted([*notes, *comments], key=lambda comment: order.get(comment[:2], 0))
    comments = [re.sub(r"^#~\|", "#|", comment) for comment in comments]
    return Entry(new.english, new.plural, forms, comments=comments, extra=extra)


def _marked_fuzzy(comments: list[str]) -> list[str]:
    """All flags share one line, because some versions of gettext read only the last."""
    flags = "".join(comment[1:] for comment in comments if comment.startswith("#,"))
    return [*(comment for comment in comments if not comment.startswith("#,")), f"#, fuzzy{flags}"]


def _examples(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers[:4])) + (" and so on" if len(numbers) > 4 else "")
