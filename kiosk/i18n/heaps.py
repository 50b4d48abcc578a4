"""Messages are written for heaps in rows. Where the heaps stand upright they say "column"."""

import re

ROW = re.compile(r"(?<!\{)\b([Rr])ow(?=s?\b)")  # but not the gap {row}


def in_columns(english: str) -> str:
    """The message to show in place of this one. It has a translation of its own."""
    if "column" in english.lower():  # the message mentions both rows and columns, as on a grid
        return english
    return ROW.sub(lambda row: "Column" if row[1] == "R" else "column", english)
