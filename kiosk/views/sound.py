"""Each cue as a sound. Every sound is a sum of sine waves that fade out."""

import cmath
import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate, chain, repeat, zip_longest
from operator import mul
from random import Random
from typing import NamedTuple

from hardware.audio.speaker import RATE, Speaker, Wave
from kiosk.model.picture import Cue, Phase, Picture

C4, E4, G4, C5, E5, G5, C6 = (440 * 2 ** (steps / 12) for steps in (-9, -5, -2, 3, 7, 10, 15))
FADED = 0.004  # the share of a tone's first loudness that is left when it ends


class Beep(NamedTuple):
    start: float
    seconds: float
    hertz: float
    loudness: float


def fading_tone(start: float, seconds: float, hertz: float, loudness: float) -> Iterator[complex]:
    """A fading sine wave, as a complex number that is multiplied once for each sample."""
    length = round(seconds * RATE)
    turn = cmath.rect(FADED ** (1 / length), math.tau * hertz / RATE)
    spiral = accumulate(repeat(turn, length), mul, initial=complex(loudness))
    return chain(repeat(0j, round(start * RATE)), spiral)


def samples(tones: tuple[Beep, ...]) -> Iterator[float]:
    parts = [fading_tone(*tone) for tone in tones]
    # A brief opposite tone softens each start, which would otherwise make a thud.
    parts += [
        fading_tone(start, 4 / hertz, hertz, -loudness) for start, _, hertz, loudness in tones
    ]
    return (sum(points).imag for points in zip_longest(*parts, fillvalue=0j))


def wave(*parts: Iterable[Beep]) -> Wave:
    return partial(samples, tuple(chain(*parts)))


def knock(hertz: float, loudness: float, start: float = 0) -> Iterator[Beep]:
    """Metal on metal: brief, with overtones that are no multiples of its pitch."""
    for ratio, seconds, share in ((1, 0.03, 0.4), (2.3, 0.016, 0.3), (4.1, 0.008, 0.3)):
        yield Beep(start, seconds, hertz * ratio, loudness * share)


def chime(start: float, seconds: float, *chord: float, loudness: float = 0.6) -> Iterator[Beep]:
    for hertz in chord:
        yield Beep(start, seconds, hertz, loudness / len(chord))
        yield Beep(start, seconds / 2, 2 * hertz, loudness / len(chord) / 3)


def relay(hertz: float, bounce: float) -> Wave:
    """Two knocks: the relay's moving arm, and then its contacts."""
    return wave(knock(hertz, 1), knock(1.4 * hertz, 0.6, start=bounce))


WAVES: dict[Cue, tuple[Wave, ...]] = {
    Cue.PRESS: (wave(knock(520, 0.7)),),
    Cue.REFUSE: (wave(chime(0, 0.16, E4, loudness=0.4), chime(0.13, 0.24, C4, loudness=0.4)),),
    Cue.RELAY: (relay(1050, 0.011), relay(1180, 0.008), relay(1270, 0.014), relay(1390, 0.009)),
    Cue.LAMP_OUT: (wave(knock(260, 1), knock(900, 0.7)),),
    Cue.RIGHT: (wave(chime(0.05, 0.25, E5, loudness=0.4), chime(0.15, 0.4, G5, loudness=0.4)),),
    Cue.WIN: (
        wave(chime(0, 0.4, C5), chime(0.12, 0.4, E5), chime(0.24, 0.4, G5), chime(0.36, 0.8, C6)),
    ),
    Cue.LOSE: (wave(chime(0, 0.5, G4), chime(0.22, 0.5, E4), chime(0.44, 0.8, C4)),),
    Cue.CHAMPION: (
        wave(
            chime(0, 0.2, G4),
            chime(0.13, 0.2, C5),
            chime(0.26, 0.2, E5),
            chime(0.39, 0.5, E5, G5),
            chime(0.72, 0.2, E5),
            chime(0.85, 1.4, C5, E5, G5, C6, loudness=0.75),
        ),
    ),
}


class Sounds:
    def __init__(self, volume: int, card: str | None = None) -> None:
        self.speaker = Speaker(volume, card)
        self._random = Random()  # a separate generator, so that sound never changes a seeded game

    def play(self, cue: Cue) -> None:
        self.speaker.play(self._random.choice(WAVES[cue]))

    def follow(self, picture: Picture) -> None:
        """If every visit is spoken, keep the mixer open, so that HDMI loses no words."""
        in_visit = not picture.phase.is_idle
        self.speaker.keep_open(in_visit or (picture.speaks and picture.phase == Phase.ATTRACT))

    def set_volume(self, volume: int) -> None:
        self.speaker.set_volume(volume)

    def close(self) -> None:
        self.speaker.close()
