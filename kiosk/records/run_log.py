"""Turns what a visit reports into rows, and keeps the latest rows of this run in memory."""

from collections import deque
from dataclasses import fields
from datetime import UTC, datetime
from typing import Any

from kiosk.model.record import (
    Kind,
    LessonProgress,
    Played,
    Record,
    Result,
    SawWhy,
    VisitEnded,
    VisitStarted,
)
from kiosk.records.schema import (
    GAMES,
    LESSONS,
    TABLES,
    VISITS,
    FaultRow,
    GameRow,
    LessonRow,
    Table,
    VisitRow,
)

ROWS_HELD = 2000  # of each table
FAULTS_HELD = 100
LONGEST_TEXT = 500
LONGEST_PAUSE = 3600  # seconds between two records of a visit; a longer gap means a clock change


class RunLog:
    """A visit or a lesson has a row from its start, so it counts even if the power is cut."""

    def __init__(self) -> None:
        self.rows: dict[Table, deque[Any]] = {table: deque(maxlen=ROWS_HELD) for table in TABLES}
        self.faults: dict[str, FaultRow] = {}
        self.in_visit = self._has_played = False
        self._latest = self._visit_seconds = 0.0
        self._lessons_of_visit: dict[tuple[str, str], int] = {}  # the numbers of their rows

    def add(self, event: Record, now: float, clock_synced: bool | None) -> None:
        time = local_time(now)
        if 0 < now - self._latest < LONGEST_PAUSE:
            self._visit_seconds += now - self._latest
        self._latest = now
        match event:
            case VisitStarted():
                self.rows[VISITS].append(VisitRow(self._next(VISITS), time, passed=False))
                self._lessons_of_visit.clear()
                self.in_visit, self._has_played, self._visit_seconds = True, False, 0.0
            case VisitEnded(seconds):
                self._change_visit(seconds=seconds, closed=True)
                # No game was played, as when a faulty button starts a visit.
                if not self._has_played:
                    self._change_visit(ignored=True)
                self.in_visit = False
            case Played():
                self._has_played = True
                values = {field.name: getattr(event, field.name) for field in fields(event)}
                values["moves"] = " ".join(event.moves)
                self.rows[GAMES].append(GameRow(self._next(GAMES), time, clock_synced, **values))
                if event.champion is not None:
                    self._change_visit(learnt=True)
                if event.kind is Kind.PRESENTER:
                    self._change_visit(ignored=True)
            case SawWhy():
                self._change_last(GAMES, saw_why=True)
            case LessonProgress():
                self._note_lesson(event, time)
        # A game is recorded as abandoned only after the time-out. That wait does not count as part
        # of the visit.
        if not (isinstance(event, Played) and event.result is Result.ABANDONED):
            self._change_visit(seconds=self._visit_seconds)

    def add_fault(self, text: str, now: float) -> None:
        text = storable(text)
        before = self.faults.pop(text, None)
        self.faults[text] = FaultRow(text, before.times + 1 if before else 1, local_time(now))
        if len(self.faults) > FAULTS_HELD:
            del self.faults[next(iter(self.faults))]

    def _note_lesson(self, event: LessonProgress, time: str) -> None:
        """A visit has one row for each lesson, however often the visitor leaves it and returns."""
        rows, key, new = self.rows[LESSONS], (event.game, event.ending), self._next(LESSONS)
        number = self._lessons_of_visit.setdefault(key, new)
        if number == new:
            rows.append(LessonRow(number, time, *key, event.language, event.parts, badges=0))
        index = number - rows[0].number
        if (event.badges, event.part) > (rows[index].badges, rows[index].step):
            progress = {"step": event.part, "badges": event.badges, "finished": event.finished}
            rows[index] = rows[index]._replace(**progress)
        self._has_played = True  # many tasks of a lesson are not whole games
        if event.finished:
            self._change_visit(learnt=True, passed=True)

    def _next(self, table: Table) -> int:
        return self.rows[table][-1].number + 1 if self.rows[table] else 1

    def _change_visit(self, **changes: object) -> None:
        if self.in_visit:
            self._change_last(VISITS, **changes)

    def _change_last(self, table: Table, **changes: object) -> None:
        if rows := self.rows[table]:
            rows[-1] = rows[-1]._replace(**changes)


def local_time(now: float) -> str:
    return datetime.fromtimestamp(now, UTC).astimezone().isoformat("T", "seconds")


def storable(text: str) -> str:
    return text[:LONGEST_TEXT].encode(errors="replace").decode()
