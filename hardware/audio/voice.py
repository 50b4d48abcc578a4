"""Speech. The program espeak-ng makes each sentence's samples, and the speaker plays them."""

import io
import logging
import math
import re
import shutil
import subprocess
import sys
import wave
from collections.abc import Callable
from functools import lru_cache, partial
from queue import Queue
from threading import Event, Thread

from hardware.audio.speaker import RATE, Speaker
from hardware.panel import HardwareFault
from hardware.part import Part

ENGINE = "espeak-ng"
KANJI_READER = "mecab"  # espeak-ng reads only kana, and says "Chinese letter" for each kanji
PACKAGES = {ENGINE: "espeak-ng", KANJI_READER: "mecab mecab-ipadic-utf8"}
# For other languages, the voice's name is the language code. The voice "zh" would read Chinese as
# if it were English.
VOICES = {"zh": "cmn-latn-pinyin", "zh-hk": "yue"}
LAST_RESORT = "en"
MOST_LETTERS = 1000  # in one sentence
PROGRAM_SECONDS = 5.0
ASK_AGAIN_SECONDS = 0.25
SENTENCES_KEPT = 32  # as samples, at about 130 kB each: a game repeats most of its sentences
# espeak-ng takes a control character as a command, and reads [[this]] as phonemes.
NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\[\]]")

log = logging.getLogger(__name__)


def missing_packages(languages: tuple[str, ...]) -> list[str]:
    """The apt packages that speech in these languages needs, and this computer lacks."""
    needed = [ENGINE, KANJI_READER] if any(map(_is_japanese, languages)) else [ENGINE]
    return [PACKAGES[program] for program in needed if not shutil.which(program)]


def how_to_install(packages: str) -> str:
    on_linux = f"Run: sudo apt install {packages}"
    return on_linux if sys.platform == "linux" else f"Install {packages}, in a folder on the PATH."


def _is_japanese(language: str) -> bool:
    return re.split("[_@]", language)[0] == "ja"


def _run(command: list[str], text: bytes) -> bytes | None:
    """The program's output, or `None` if it fails. The text is sent on standard input."""
    try:
        done = subprocess.run(
            command,
            input=text,
            capture_output=True,
            timeout=PROGRAM_SECONDS,
            check=False,
        )
    except FileNotFoundError:
        remedy = how_to_install(PACKAGES[command[0]])
        raise HardwareFault(f"The program {command[0]} is missing. {remedy}") from None
    except (OSError, subprocess.TimeoutExpired) as error:
        cause = error.strerror if isinstance(error, OSError) else "it does not answer"
        raise HardwareFault(f"{command[0]} does not work ({cause}). Install it again.") from None
    return None if done.returncode else done.stdout


def synthesise(sentence: str, language: str) -> bytes:
    """16-bit samples, `RATE` a second. Raises `HardwareFault`."""
    text = NOT_TEXT.sub(" ", sentence[:MOST_LETTERS]).encode(errors="ignore") + b"\n"
    if _is_japanese(language) and shutil.which(KANJI_READER):
        # Field 8 of each word is how it sounds. A word that the dictionary lacks is kept.
        kana = _run([KANJI_READER, "-F", "%f[8]", "-U", "%m", "-E", r"\n"], text)
        text = kana or text
    code = language.partition("@")[0].replace("_", "-").lower()
    base = code.partition("-")[0]
    for voice in dict.fromkeys((VOICES.get(code) or VOICES.get(base, code), base, LAST_RESORT)):
        command = [ENGINE, "-v", voice, "-b", "1", "--stdin", "--stdout"]
        if output := _run(command, text):
            if voice == LAST_RESORT != base:
                log.warning('%s has no voice for "%s". Its English one is used.', ENGINE, language)
            return _samples(output)
    raise HardwareFault(f"{ENGINE} gives no sound. Install it again.")


def _samples(output: bytes) -> bytes:
    try:
        with wave.open(io.BytesIO(output)) as file:
            if (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, RATE):
                return bytes(file.readframes(len(output) // 2))
    except (wave.Error, EOFError):
        pass
    raise HardwareFault(f"{ENGINE} gives sound in an unknown format. Install it again.")


class EspeakVoice:
    """Its methods return at once. The work is done on its own thread."""

    def __init__(self, speaker: Speaker, clock: Callable[[], float]) -> None:
        self._speaker, self._clock = speaker, clock
        self._sentences: Queue[tuple[str, str, Event] | None] = Queue()
        self._cut = Event()  # shared by the sentences since the last `stop`
        self._quiet_since = -math.inf
        self._part = Part("speech")
        self._synthesise = lru_cache(maxsize=SENTENCES_KEPT)(synthesise)
        self._thread = Thread(target=self._speak_all, name="voice", daemon=True)
        self._thread.start()

    def say(self, sentences: list[str], language: str) -> None:
        for sentence in sentences:
            self._sentences.put((sentence, language, self._cut))

    def stop(self) -> None:
        self._cut.set()
        self._cut = Event()

    def ends_at(self) -> float:
        if self._sentences.unfinished_tasks:
            return self._clock() + ASK_AGAIN_SECONDS
        return self._quiet_since

    def close(self) -> None:
        self.stop()
        self._sentences.put(None)
        self._thread.join(timeout=1)

    def _speak_all(self) -> None:
        for sentence, language, cut in iter(self._sentences.get, None):
            if not cut.is_set():
                self._part.attempt(partial(self._speak, sentence, language, cut))
            self._quiet_since = self._clock()
            self._sentences.task_done()

    def _speak(self, sentence: str, language: str, cut: Event) -> None:
        self._speaker.speak(self._synthesise(sentence, language), cut)
