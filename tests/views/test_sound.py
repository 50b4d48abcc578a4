from itertools import pairwise

import pytest

from hardware.audio.speaker import CLICK_SECONDS, QUIET_SECONDS, RATE, Speaker
from kiosk.model.picture import Cue
from kiosk.views.sound import WAVES, Beep, Sounds, samples

CLICKS = {Cue.PRESS, Cue.RELAY, Cue.LAMP_OUT}


@pytest.mark.parametrize("cue", Cue)
def test_each_sound_is_audible_unclipped_brief_and_has_no_step(cue):
    assert WAVES[cue]
    for wave in WAVES[cue]:
        levels = list(wave())
        assert 0.15 < max(map(abs, levels)) <= 1
        shortest, longest = (0.02, 0.06) if cue in CLICKS else (CLICK_SECONDS, QUIET_SECONDS - 1)
        assert shortest < len(levels) / RATE < longest
        assert levels[0] == 0
        assert abs(levels[-1]) < 0.005
        assert abs(sum(levels) / len(levels)) < 0.002


def test_a_tone_has_its_pitch_and_its_place_and_dies_away():
    levels = list(samples((Beep(start=0.5, seconds=1, hertz=440, loudness=1),)))
    silence, tone = levels[: RATE // 2], levels[RATE // 2 :]
    assert not any(silence)
    assert sum(a > 0 >= b for a, b in pairwise(tone)) == pytest.approx(440, abs=1)
    assert max(tone[RATE // 2 :]) < max(tone) / 10


def test_the_relays_do_not_all_sound_alike(monkeypatch):
    asked = []
    monkeypatch.setattr(Speaker, "play", lambda speaker, wave: asked.append(wave))
    sounds = Sounds(volume=50)
    for _ in range(200):
        sounds.play(Cue.RELAY)
    sounds.close()
    assert len({tuple(wave()) for wave in set(asked)}) == 4
