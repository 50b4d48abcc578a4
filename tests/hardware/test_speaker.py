import logging
import os
import subprocess
import sys
import threading
from array import array
from queue import Empty, Queue
from types import SimpleNamespace

import pygame
import pytest

from hardware import part
from hardware.audio import sound_cards
from hardware.audio import speaker as speaker_module
from hardware.audio.speaker import RATE, Speaker
from kiosk.model.picture import Cue
from kiosk.views.sound import Sounds


def click():
    return iter([0, 0.5, -9, 9])


def tune():
    return iter([1] * RATE)


@pytest.fixture
def played(monkeypatch):
    """What reaches the channels of pygame's real mixer, on a device that makes no noise."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    sounds, real_channel = [], pygame.mixer.Channel

    def channel(voice):
        def play(sound):
            real_channel(voice).play(sound)
            sounds.append(
                SimpleNamespace(
                    voice=voice,
                    samples=array("h", sound.get_raw()),
                    seconds=sound.get_length(),
                    thread=threading.current_thread(),
                )
            )

        return SimpleNamespace(play=play)

    monkeypatch.setattr(pygame.mixer, "Channel", channel)
    return sounds


def play_and_close(volume, *waves):
    speaker = Speaker(volume)
    for wave in waves:
        speaker.play(wave)
    speaker.close()


@pytest.mark.parametrize("volume", [1, 50, 100])
def test_a_click_over_a_tune_stays_within_the_volume(played, volume):
    play_and_close(volume, tune, click)
    assert sorted(sound.voice for sound in played) == [0, 1]
    loudest = sum(max(map(abs, sound.samples)) for sound in played)
    assert volume / 100 * 32767 - 3 <= loudest <= volume / 100 * 32767


def test_a_sound_keeps_its_length_though_the_mixer_was_opened_otherwise(played):
    pygame.mixer.init(44_100, channels=2)
    play_and_close(50, tune)
    assert played[0].seconds == pytest.approx(1)
    assert pygame.mixer.get_init() is None


def test_each_sound_is_made_once_and_off_the_callers_thread(played):
    makers = []

    def wave():
        makers.append(threading.current_thread())
        return click()

    play_and_close(50, wave, wave)
    assert [sound.thread for sound in played] == makers * 2
    assert threading.current_thread() not in makers


def test_the_device_is_let_go_in_silence_and_taken_again(played, monkeypatch):
    let_go, real_quit = threading.Event(), pygame.mixer.quit

    def quit_mixer():
        real_quit()
        if played:
            let_go.set()

    monkeypatch.setattr(pygame.mixer, "quit", quit_mixer)
    monkeypatch.setattr(speaker_module, "QUIET_SECONDS", 0)
    speaker = Speaker(50)
    speaker.play(click)
    assert let_go.wait(timeout=10)
    assert pygame.mixer.get_init() is None
    speaker.play(click)
    speaker.close()
    assert len(played) == 2


def test_volume_nought_plays_nothing_and_says_so_once(played, caplog):
    caplog.set_level(logging.INFO)
    play_and_close(0, click, click)
    assert played == []
    assert caplog.text.count("volume is 0") == 1


@pytest.mark.parametrize("fault", ["no device", "no mixer"])
def test_without_sound_the_cause_is_logged_once(played, monkeypatch, caplog, fault):
    monkeypatch.setattr(part, "RETRY_SECONDS", 0)
    if fault == "no device":
        monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    else:
        monkeypatch.setitem(sys.modules, "pygame.mixer", None)
    play_and_close(50, click, click)
    assert played == []
    assert caplog.text.count("There is no sound") == 1


@pytest.mark.parametrize(("retry_seconds", "heard"), [(0, 1), (300, 0)])
def test_a_device_that_comes_late_is_tried_after_a_while(played, monkeypatch, retry_seconds, heard):
    real_open = speaker_module._open_device

    def fail_once(mixer):
        speaker_module._open_device = real_open
        raise pygame.error("no such device")

    monkeypatch.setattr(speaker_module, "_open_device", fail_once)
    monkeypatch.setattr(part, "RETRY_SECONDS", retry_seconds)
    play_and_close(50, click, click)
    assert len(played) == heard


SLOW_DEVICE = """
import os, time, pygame.mixer
from hardware.audio.speaker import Speaker

speaker = Speaker(50)
speaker.play(lambda: iter([1] * 500))
time.sleep(0.5)  # for the speaker's thread to reach the device
with open(os.environ["SDL_DISKAUDIOFILE"], "rb") as device:
    while not any(device.read(1024)):
        pass
    os._exit(0)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a named pipe")
def test_other_threads_run_while_the_device_is_slow_to_open(tmp_path):
    """The device is a pipe. It opens only when the main thread opens its other end."""
    os.mkfifo(pipe := tmp_path / "device")
    environment = os.environ | {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(pipe)}
    subprocess.run([sys.executable, "-c", SLOW_DEVICE], env=environment, check=True, timeout=60)


def test_the_mixer_stays_open_for_a_whole_visit(cabinet, played, monkeypatch):
    class Silence(Queue):
        """Each time-out passes at once, and the test takes one step for each."""

        def get(self, timeout=None):
            if timeout is None or not self.empty():
                return super().get()
            turns.wait(timeout=60)
            turns.wait(timeout=60)
            raise Empty

    turns, closed, real_quit = threading.Barrier(2), threading.Event(), pygame.mixer.quit
    monkeypatch.setattr(speaker_module, "Queue", Silence)
    monkeypatch.setattr(pygame.mixer, "quit", lambda: (real_quit(), played and closed.set()))
    sounds = Sounds(50)
    cabinet.loop.on_picture.append(sounds.follow)
    cabinet.start()
    sounds.play(Cue.PRESS)
    for _ in range(3):  # one whole time-out, and the start of the next
        turns.wait(timeout=60)
    assert pygame.mixer.get_init()
    cabinet.wait(70)
    turns.wait(timeout=60)
    assert closed.wait(timeout=60)
    sounds.close()


def test_the_volume_can_change_while_it_runs(played):
    speaker = Speaker(0)
    for volume in (20, 80):
        speaker.set_volume(volume)
        speaker.play(tune)
    speaker.close()
    quiet, loud = (sound.samples[0] for sound in played)
    assert loud == pytest.approx(4 * quiet, abs=4)


PI_CARDS = """\
 0 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones
                      bcm2835 Headphones
 1 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0
                      vc4-hdmi-0
 2 [vc4hdmi1       ]: vc4-hdmi - vc4-hdmi-1
                      vc4-hdmi-1
 3 [Device         ]: USB-Audio - USB Audio Device
                      C-Media Electronics Inc. USB Audio Device at usb-0000:01:00.0-1.3, full speed
"""


@pytest.mark.parametrize(
    ("setting", "working", "used"),
    [
        (None, "Headphones vc4hdmi1 Device", ["Device"]),
        (None, "Headphones vc4hdmi1", ["vc4hdmi1"]),
        ("headphones", "Headphones vc4hdmi1 Device", ["Headphones"]),
        ("HDMI", "Headphones vc4hdmi1 Device", ["vc4hdmi1"]),
        ("usb", "Headphones Device", ["Device"]),
        ("HiFiBerry", "Headphones", []),
    ],
)
def test_the_card_is_chosen_by_name(played, monkeypatch, tmp_path, caplog, setting, working, used):
    def init(*arguments, **options):
        if os.environ["ALSA_CARD"] not in working:
            raise pygame.error("ALSA: Couldn't open audio device")
        opened.append(os.environ["ALSA_CARD"])
        real_init(*arguments, **options)

    opened, real_init = [], speaker_module._open_device
    (tmp_path / "cards").write_text(PI_CARDS)
    monkeypatch.setenv("ALSA_CARD", "")
    monkeypatch.setattr(sound_cards, "CARD_LIST", tmp_path / "cards")
    monkeypatch.setattr(sound_cards, "ALSA_SETTINGS", ())
    monkeypatch.setattr(speaker_module, "_open_device", init)
    speaker = Speaker(50, setting)
    speaker.play(click)
    speaker.close()
    assert opened == used
    assert ("Headphones, vc4hdmi0, vc4hdmi1, Device" in caplog.text) == (not used)


@pytest.mark.skipif(sys.platform != "linux", reason="ALSA is Linux's")
@pytest.mark.parametrize(("formats", "chosen"), [(0, "Headphones"), (1, "vc4hdmi1")])
def test_sound_goes_to_a_card_that_has_a_speaker(monkeypatch, tmp_path, formats, chosen):
    """The USB card is a microphone, and the monitor is on the second HDMI port."""
    (tmp_path / "cards").write_text(PI_CARDS)
    for stream in ("Headphones/pcm0p", "vc4hdmi0/pcm0p", "vc4hdmi1/pcm0p", "Device/pcm0c"):
        (tmp_path / stream).mkdir(parents=True)
    monitor = f"0x10,0x00,0x08,0x00,0x6a,0x{formats}0,0x00,0x01"
    for card, eld in (("vc4hdmi0", ",".join(["0x00"] * 8)), ("vc4hdmi1", monitor)):
        (tmp_path / card / "contents").write_text(
            "numid=5,iface=PCM,name='ELD'\n  ; type=BYTES,access=r--v----,values=128\n"
            f"  : values={eld}\n"
        )
    (tmp_path / "amixer").write_text(f'#!/bin/sh\ncat "{tmp_path}/$2/$3"')
    (tmp_path / "amixer").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setattr(sound_cards, "CARD_LIST", tmp_path / "cards")
    monkeypatch.setattr(sound_cards, "ALSA_SETTINGS", ())
    monkeypatch.setattr(sound_cards, "CHOSEN_BY_ENVIRONMENT", False)
    assert sound_cards.cards_to_try(None)[0] == chosen
    assert sound_cards.cards_to_try("hdmi")[0] == f"vc4hdmi{formats}"
