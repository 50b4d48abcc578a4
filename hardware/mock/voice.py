"""A voice that needs no engine. It stores each sentence, and takes as long as a real voice."""

import math
from collections.abc import Callable

LETTERS_PER_SECOND = 14


class MockVoice:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._said: list[str] = []
        self._ends_at = -math.inf

    def say(self, sentences: list[str], language: str) -> None:
        self._said += sentences
        seconds = sum(map(len, sentences)) / LETTERS_PER_SECOND
        self._ends_at = max(self._ends_at, self._clock()) + seconds

    def stop(self) -> None:
        self._ends_at = min(self._ends_at, self._clock())

    def ends_at(self) -> float:
        return self._ends_at

    def take_said(self) -> list[str]:
        """The sentences since the last call."""
        said, self._said = self._said, []
        return said
