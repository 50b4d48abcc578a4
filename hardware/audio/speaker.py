"""The loudspeaker. All its work is done on its own thread, and only when a sound is wanted."""

import ctypes
import logging
import os
import sys
import time
from array import array
from collections.abc import Callable, Iterator
from functools import partial
from queue import Empty, Queue
from threading import Event, Thread
from types import ModuleType
from typing import TYPE_CHECKING

from hardware.audio.sound_cards import cards_to_try
from hardware.panel import HardwareFault
from hardware.part import Part

if TYPE_CHECKING:
    from pygame.mixer import Sound

RATE = 22_050
BUFFER = 512  # samples: 23 ms
QUIET_SECONDS = 4.0  # longer than any sound. An open mixer uses CPU even in silence
CLICK_SECONDS = 0.2
SIGNED_16_BITS = 0x8010  # SDL's AUDIO_S16LSB
VOICES = 2  # one for clicks, and one for tunes and speech, which a click must not stop
ANSWER_SECONDS = 10.0  # how long speech waits for the speaker's thread

Wave = Callable[[], Iterator[float]]  # gives RATE samples a second, from -1 to 1

log = logging.getLogger(__name__)


def _open_device(mixer: ModuleType) -> None:
    """`mixer.init` stops every thread while a slow device opens. A call through ctypes does not."""
    sdl = ctypes.CDLL("SDL2_mixer.dll" if sys.platform == "win32" else mixer.__file__)
    if sdl.Mix_OpenAudioDevice(RATE, SIGNED_16_BITS, 1, BUFFER, None, 0) < 0:
        cause = sys.modules["pygame"].get_error()
        mixer.quit()
        raise RuntimeError(cause)
    mixer.set_num_channels(VOICES)  # this also makes pygame's own list of the channels


class Speaker:
    """However many sounds overlap, they stay within `volume` per cent of full scale."""

    def __init__(self, volume: int, card: str | None = None) -> None:
        self._card = card
        self._jobs: Queue[Callable[[], object] | None] = Queue()
        self._rendered: dict[Wave, array[int]] = {}
        self._mixer: ModuleType | None = None
        self._part = Part("sound", self._open_mixer)
        self._keep_open = False
        self._busy_until = 0.0  # the end of the tune or the sentence that is playing
        self._sentence: Sound | None = None
        self._change_volume(volume)
        self._thread = Thread(target=self._run_jobs, name="speaker", daemon=True)
        self._thread.start()

    def play(self, wave: Wave) -> None:
        self._jobs.put(partial(self._play, wave))

    def speak(self, samples: bytes, cut: Event) -> None:
        """Play a sentence once any tune is over. It blocks until the end, or until `cut` is set."""
        if not cut.wait(self._seconds_left()):
            self._jobs.put(partial(self._start_sentence, samples))
            if cut.wait(self._seconds_left()):
                self._jobs.put(self._stop_sentence)

    def _seconds_left(self) -> float:
        """How long the tune or the sentence still plays, after the queued jobs have run."""
        done = Event()
        self._jobs.put(done.set)
        done.wait(ANSWER_SECONDS)
        return max(0.0, self._busy_until - time.monotonic())

    def set_volume(self, volume: int) -> None:
        self._jobs.put(partial(self._change_volume, volume))

    def keep_open(self, keep: bool) -> None:
        """An HDMI monitor is silent for seconds after the mixer opens, so a visit keeps it open."""
        self._keep_open = keep

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(timeout=2)

    def _run_jobs(self) -> None:
        while True:
            try:
                job = self._jobs.get(timeout=QUIET_SECONDS if self._mixer else None)
            except Empty:
                if not self._keep_open:
                    self._close_mixer()
                continue
            if job is None:
                return self._close_mixer()
            job()

    def _change_volume(self, volume: int) -> None:
        self._peak = 32767 * volume // 100 // VOICES
        self._rendered.clear()
        if not volume:
            log.info("The exhibit is silent, because [sound] volume is 0.")

    def _is_ready(self) -> bool:
        if self._mixer and not self._mixer.get_init():
            self._close_mixer()
        return bool(self._peak) and self._part.open(time.monotonic())

    def _play(self, wave: Wave) -> None:
        if self._is_ready():
            self._part.attempt(lambda: self._start(self._render(wave)))

    def _start_sentence(self, samples: bytes) -> None:
        if samples and self._is_ready():
            self._part.attempt(lambda: self._start(array("h", samples), is_speech=True))

    def _stop_sentence(self) -> None:
        if self._sentence and self._mixer and self._mixer.get_init():
            self._sentence.stop()
            self._sentence, self._busy_until = None, 0.0

    def _start(self, samples: "array[int]", is_speech: bool = False) -> None:
        assert self._mixer
        is_long = is_speech or len(samples) > CLICK_SECONDS * RATE
        try:
            sound = self._mixer.Sound(buffer=samples)
            if is_speech:
                sound.set_volume(self._peak / 32767)
            self._mixer.Channel(int(is_long)).play(sound)
        except RuntimeError as error:
            self._close_mixer()
            raise HardwareFault(f"A sound could not be played ({error}).") from None
        if is_long:
            self._sentence = sound if is_speech else None
            self._busy_until = time.monotonic() + len(samples) / RATE

    def _open_mixer(self) -> None:
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        if sys.platform == "win32":  # with no device, the default driver takes 8 s to give up
            os.environ.setdefault("SDL_AUDIODRIVER", "directsound")
        for card in cards_to_try(self._card) or [""]:
            if card:
                os.environ["ALSA_CARD"] = card  # ALSA reads it when its default device is opened
            try:
                import pygame.mixer

                pygame.mixer.quit()  # `pygame.init` opens it in another format
                _open_device(pygame.mixer)
            except (ImportError, OSError, RuntimeError) as error:  # pygame.error is a RuntimeError
                cause = str(error)
            else:
                self._mixer = pygame.mixer
                return
        raise HardwareFault(
            f"There is no sound ({cause}). Connect a speaker, or set [sound] enabled = false."
        )

    def _close_mixer(self) -> None:
        if self._mixer:
            self._mixer.quit()
            self._mixer, self._sentence, self._part.is_open = None, None, False

    def _render(self, wave: Wave) -> "array[int]":
        if wave not in self._rendered:
            levels = (round(self._peak * max(-1, min(1, level))) for level in wave())
            self._rendered[wave] = array("h", levels)
        return self._rendered[wave]
