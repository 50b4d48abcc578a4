"""The real espeak-ng, and pygame's real mixer on a device that makes no noise."""

import shutil
import subprocess
import sys
import threading
import time
import wave
from array import array
from queue import Queue
from types import SimpleNamespace

import pygame
import pytest

from hardware.audio.speaker import RATE, Speaker
from hardware.audio.voice import EspeakVoice, missing_packages, synthesise

needs_engine = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
LONG = "This sentence goes on and on. " * 30
SENTENCES = {
    "en": "Row 1 has 3.", "da": "Række 1 har 3.", "de": "Reihe 1 hat 3.",
    "es": "La fila 1 tiene 3.", "fr": "La rangée 1 en a 3.", "it": "La fila 1 ne ha 3.",
    "nl": "Rij 1 heeft er 3.", "pt": "A fila 1 tem 3.", "pl": "Rząd 1 ma 3.",
    "uk": "У ряду 1 є 3.", "cy": "Mae 3 yn rhes 1.", "ar": "في الصف 1 يوجد 3.",
    "ja": "のこりは3こです。", "zh": "第1行有3个。",
}  # fmt: skip


@pytest.fixture
def reference(tmp_path):
    """The engine's own WAV file, with the text as its argument."""

    def samples(text, voice):
        subprocess.run(["espeak-ng", "-v", voice, "-w", tmp_path / "a.wav", text], check=True)
        with wave.open(str(tmp_path / "a.wav")) as file:
            return file.readframes(file.getnframes())

    return samples


@pytest.fixture
def speech(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    played, real_channel = Queue(), pygame.mixer.Channel

    def channel(number):
        def play(sound):
            real_channel(number).play(sound)
            played.put((sound.get_raw(), sound.get_volume(), threading.current_thread()))

        return SimpleNamespace(play=play)

    monkeypatch.setattr(pygame.mixer, "Channel", channel)
    speaker = Speaker(50)
    voice = EspeakVoice(speaker, time.monotonic)
    yield SimpleNamespace(voice=voice, speaker=speaker, played=played, channel=real_channel)
    voice.close()
    speaker.close()


@needs_engine
@pytest.mark.parametrize("code", SENTENCES)
def test_each_language_has_its_own_voice(code, reference, caplog, monkeypatch):
    monkeypatch.setattr("hardware.audio.voice.KANJI_READER", "no such program")
    samples = synthesise(SENTENCES[code], code)
    assert samples == reference(SENTENCES[code], "cmn-latn-pinyin" if code == "zh" else code)
    assert 0.5 < len(samples) / 2 / RATE < 5 and max(array("h", samples)) > 5000
    assert not caplog.messages


@needs_engine
@pytest.mark.parametrize(
    ("code", "voice"), [("de_AT", "de"), ("pt_BR", "pt-br"), ("sr@latin", "sr"), ("xx", "en")]
)
def test_a_code_of_the_staffs_own_gets_the_nearest_voice(code, voice, reference, caplog):
    assert synthesise("123", code) == reference("123", voice)
    assert ("no voice" in caplog.text) == (code == "xx")


@needs_engine
@pytest.mark.skipif(not shutil.which("mecab"), reason="needs mecab")
def test_kanji_are_read_as_kana(reference):
    assert synthesise("最後に取った。", "ja") == reference("サイゴニトッタ。", "ja")


@needs_engine
@pytest.mark.parametrize(
    ("text", "as_words"),
    [
        ("[[h@loU]]", "h@loU"),
        ("[\u00ad[h@loU]]", "h@loU"),
        ("a \x01400S cat", "a 400S cat"),
        ("a <break time='9s'/> cat", "a <break time='9s'/> cat"),
        ("-w out.wav", " -w out.wav"),
    ],
)
def test_text_stays_text(text, as_words, reference, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(synthesise(text, "en")) == pytest.approx(len(reference(as_words, "en")), rel=0.05)
    assert not (tmp_path / "out.wav").exists()


@needs_engine
def test_a_sentence_is_played_at_the_volume_and_is_cut_short(speech):
    voice = speech.voice
    voice.say([LONG, "Never said."], "en")
    _, volume, thread = speech.played.get(timeout=10)
    assert volume == pytest.approx(0.25, abs=0.01) and thread is not threading.current_thread()
    assert time.monotonic() < voice.ends_at() and speech.channel(1).get_busy()
    voice.stop()
    voice._sentences.join()
    speech.speaker._seconds_left()
    assert voice.ends_at() <= time.monotonic() and not speech.channel(1).get_busy()
    voice.say(["Next."], "en")
    assert speech.played.get(timeout=10)[0] == synthesise("Next.", "en")


@pytest.mark.parametrize(
    ("program", "warning"),
    [
        (None, "apt install espeak-ng" if sys.platform == "linux" else "missing. Install espeak"),
        ("echo noise", "does not work" if sys.platform == "win32" else "unknown format"),
    ],
)
def test_without_a_working_engine_staff_are_told_once_and_nothing_waits(
    program, warning, speech, tmp_path, monkeypatch, caplog
):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert missing_packages(("en", "ja")) == ["espeak-ng", "mecab mecab-ipadic-utf8"]
    if program:
        (tmp_path / "espeak-ng").write_text(f"#!/bin/sh\n{program}\n")
        (tmp_path / "espeak-ng").chmod(0o755)
    speech.voice.say(["One.", "Two."], "en")
    speech.voice._sentences.join()
    assert speech.voice.ends_at() <= time.monotonic()
    assert len(caplog.messages) == 1 and warning in caplog.text
