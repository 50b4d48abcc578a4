"""The figures in words, and the report for a terminal."""

from collections.abc import Iterator, Mapping
from datetime import date

from kiosk.model.record import Kind
from kiosk.report.summary import Share, Summary, Tally
from kiosk.report.visits import Ladder
from kiosk.spelling import printable

FAULTS_IN_TERMINAL = 5
KINDS: dict[str, str] = {
    Kind.GUESS: "Guess the number",
    Kind.RETRY: "Retries from an explanation",
    Kind.PRESENTER: "The presenter’s games",
    Kind.LESSON: "Games in lessons",
    Kind.TWO_PLAYERS: "Games between two people",
}
WHAT_A_VISIT_IS = (
    "A visit ends when the exhibit is left alone, or when someone presses Next player. "
    "So one visit can be one person, a group or a whole queue."
)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(part: int, whole: int) -> str:
    if not whole:
        return "–"
    rounded = round(100 * part / whole)
    if 0 < part < whole and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def share(part: Share) -> str:
    return f"{part.count:,} of {part.of:,} ({percent(part.count, part.of)})" if part.of else "–"


def duration(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    if minutes >= 120:
        return f"{round(minutes / 60):,} hours"
    if minutes and rest:
        return f"{minutes} min {rest} s"
    return f"{minutes} min" if minutes else f"{rest} s"


def day(text: str) -> str:
    when = date.fromisoformat(text)
    return f"{when.day} {when:%B %Y}"


def dates(summary: Summary) -> str:
    """The days that the report covers."""
    first, last = summary.period
    if not (first or last):
        days = list(summary.by_day)
        return f"All the records (games: {_span(days[0], days[-1])})" if days else "All the records"
    if first and last:
        return _span(first, last)
    return f"From {day(first)}" if first else f"Up to {day(str(last))}"


def _span(first: str, last: str) -> str:
    return day(first) if first == last else f"{day(first)} to {day(last)}"


def headlines(summary: Summary) -> list[str]:
    """The main figures. They do not depend on where one visit ends and the next begins."""
    if not (summary.visits or summary.games):
        return ["There were no visits."]
    games = [f"{counted(summary.games, 'game')} against the machine"]
    for kind, words in ((Kind.LESSON, "more in lessons"), (Kind.TWO_PLAYERS, "against each other")):
        if tally := summary.apart.get(kind):
            games.append(f"{tally.games:,} {words}")
    earned = counted(summary.champions, "Nim Champ token")
    if any(ladder.badges for ladder in summary.by_lesson):
        earned += f" and {counted(summary.badges, 'lesson badge')}"
    return [f"Visitors played {', and '.join(games)}.", f"They earned {earned}."]


def about_visits(summary: Summary) -> list[str]:
    if not summary.visits:
        return []
    lines = [
        f"The exhibit had {counted(summary.visits, 'visit')}.",
        f"A typical visit lasted {duration(summary.stays.median_seconds)}.",
    ]
    if (passed := summary.passed_last_check).of:
        lines.append(
            f"In {counted(passed.count, 'visit')} ({percent(passed.count, passed.of)}) the visitor "
            "learnt to win: they passed a lesson’s last check with no help."
        )
    if 0 < passed.of < summary.visits:
        older = counted(summary.visits - passed.of, "visit")
        lines.append(f"That leaves out {older} from before the lessons had checks.")
    return lines


def lesson_name(ladder: Ladder) -> str:
    name = ladder.game.replace("-", " ").capitalize()
    name += ", misère" if ladder.ending == "misere" else ""
    return name if ladder.badges else f"{name} (the earlier lesson, with no checks)"


def as_text(summary: Summary) -> str:
    return "\n".join(map(printable, _lines(summary)))


def _lines(summary: Summary) -> Iterator[str]:
    days = list(summary.by_day)
    yield ", ".join(summary.by_exhibit) or "Nimatron"
    yield dates(summary)
    yield from headlines(summary)
    yield from about_visits(summary)
    if summary.visits:
        yield WHAT_A_VISIT_IS
    for ladder in summary.by_lesson:
        counts = f"{ladder.started:,} started, {ladder.finished:,} finished"
        yield f"Lessons of {lesson_name(ladder)}: {counts}."
        if ladder.badges:
            earned = (f"{n:,} in part {i}" for i, n in enumerate(ladder.badges, 1))
            yield f"  Badges: {', '.join(earned)}."
        where = "in part" if ladder.badges else "at step"
        if left := [f"{n:,} {where} {i}" for i, n in enumerate(ladder.left_at_step, 1) if n]:
            yield f"  Left: {', '.join(left)}."
    yield ""
    yield counted(summary.games, "game") + (f" on {counted(len(days), 'day')}" if days else "")
    if summary.games:
        yield from _table("", {"All games": summary})
        if len(summary.by_exhibit) > 1:
            yield from _table("By exhibit", summary.by_exhibit)
        levels = {
            f"{game}, {level}": tally
            for game, tallies in summary.by_game.items()
            for level, tally in tallies.items()
        }
        yield from _table("By game", levels)
    if summary.apart:
        yield from _table("Counted apart", {KINDS.get(k, k): t for k, t in summary.apart.items()})
    if summary.games:
        yield ""
        yield f"Saw why after a loss: {share(summary.why_after_loss)}"
        yield f"Saw why after a win:  {share(summary.why_after_win)}"
    if summary.later_wins:
        yield ""
        yield "Later games won without help, after seeing why and without:"
    for game, comparisons in summary.later_wins.items():
        for level, both in comparisons.items():
            shares = f"{share(both.after_why)} against {share(both.without_why)}"
            yield f"  {game}, {level}: {shares}: {both.verdict()}"
    yield ""
    yield (
        f"{counted(summary.starts, 'start')}, {summary.unclean_stops:,} after a power cut or a "
        f"crash. {counted(len(summary.faults), 'fault')}."
    )
    for fault in summary.faults[:FAULTS_IN_TERMINAL]:
        yield f"  {str(fault['latest'])[:10]}  {fault['times']}×  {fault['text']}"
    if len(summary.faults) > FAULTS_IN_TERMINAL:
        yield "  The rest are in the page that --html writes."


def _table(title: str, tallies: Mapping[str, Tally]) -> Iterator[str]:
    heads = ("games", "visitor", "(helped)", "machine", "abandoned")
    yield ""
    yield f"{title:28}" + "".join(f"{head:>10}" for head in heads)
    for name, t in tallies.items():
        figures = (t.games, t.visitor_wins, t.helped_wins, t.machine_wins, t.abandoned)
        yield f"{name:28}" + "".join(f"{figure:>10,}" for figure in figures)
