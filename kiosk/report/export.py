"""The report as files: one HTML page that needs nothing else, and a CSV of every game."""

import re
from collections.abc import Callable, Sequence
from itertools import count as numbers
from pathlib import Path

from kiosk import safe_write
from kiosk.records.reading import Records, open_records
from kiosk.records.schema import GAMES, GameRow
from kiosk.report import charts, wording
from kiosk.report.period import ALL, Period
from kiosk.report.summary import FEWEST_TO_COMPARE, Summary, count
from kiosk.theme.page import NO_STYLE, PageStyle, render_page

TEMPLATE = Path(__file__).parent / "templates/report.html"
# Each column of the CSV, as a format and SQL. A spreadsheet would read an offset such as +01:00 as
# a formula. Without brackets, it would read the position 3,5 as a number and 12-12 as a date.
CSV_COLUMNS = {
    "date": ("%.10s", "ended"),
    "time": ("%.8s", "substr(ended, 12)"),
    "utc_offset_minutes": (
        "%d",
        "substr(ended, 20, 3) * 60 + (substr(ended, 20, 1) || substr(ended, 24))",
    ),
    **{
        name: ("%d" if hint in (int, bool) else "%s", name)
        for name, hint in GameRow.__annotations__.items()
        if name not in ("number", "ended", "for_token")
    },
    "start": ('"[%w]"', "start"),
    "moves": ("%s", """iif(moves = '', '', printf('"[%w]"', replace(moves, ' ', '] [')))"""),
    "seconds": ("%.1f", "seconds"),
}
# SQLite makes each line, in half the time that the csv module takes to fetch and join its cells.
CSV_LINE = "printf(',{}', {})".format(*map(",".join, zip(*CSV_COLUMNS.values(), strict=True)))
# A cell starts after a semicolon too, wherever that is the spreadsheet's separator.
BEFORE_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@])""")


def save_report(
    paths: Sequence[Path],
    folder: Path,
    name: str,
    period: Period = ALL,
    style: PageStyle = NO_STYLE,
) -> list[Path]:
    """Write the page and the CSV into a folder, beside any that are there already."""
    stem = re.sub(r"[^\w-]+", "-", name)[:50].strip("-") or "report"  # valid on a FAT USB stick
    stem = "_".join([stem, *(str(day) for day in period if day)])
    stems = (stem if number == 1 else f"{stem}-{number}" for number in numbers(1))
    pairs = ([folder / f"{each}.html", folder / f"{each}.csv"] for each in stems)
    page, sheet = next(pair for pair in pairs if not any(path.exists() for path in pair))
    with open_records(paths) as records:
        write_html(count(records, period), page, style)
        write_csv(records, sheet, period)
    return [page, sheet]


def write_html(summary: Summary, target: Path, style: PageStyle = NO_STYLE) -> None:
    filters: dict[str, Callable[..., str]] = {
        "number": "{:,}".format,
        "counted": wording.counted,
        "percent": wording.percent,
        "share": wording.share,
        "duration": wording.duration,
        "day": wording.day,
        "lesson_name": wording.lesson_name,
    }
    page = render_page(
        TEMPLATE,
        style,
        filters,
        summary=summary,
        charts=charts,
        wording=wording,
        fewest_to_compare=FEWEST_TO_COMPARE,
    )
    safe_write.write(target, page.encode(errors="replace"))


def write_csv(records: Records, target: Path, period: Period) -> None:
    heading = ",".join(("exhibit", "run", *CSV_COLUMNS)) + "\r\n"
    with safe_write.writing(target) as file:
        file.write(heading.encode("utf-8-sig"))  # Excel needs the byte order mark to read UTF-8
        for number, run in enumerate(records.runs, 1):
            # The exhibit's name is the only cell that anybody types.
            name = BEFORE_FORMULA.sub(r"\1'", run.row.exhibit).replace('"', '""')
            for (line,) in run.rows(GAMES, CSV_LINE, period.bounds):
                file.write(f'"{name}",{number}{line}\r\n'.encode())
