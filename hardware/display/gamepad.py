"""USB arcade encoders and game pads as the seven buttons. They can be plugged in at any time."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import suppress

import pygame

from hardware.panel import Button, Pressed, Released

DIRECTIONS = (("left", "right"), ("up", "down"))  # of the first two axes
PUSHED, CENTRED = 0.6, 0.4  # two limits, so that a shaking stick counts once

log = logging.getLogger(__name__)


class Gamepads:
    def __init__(self, buttons: Mapping[int | str, Button]) -> None:
        self._buttons = buttons
        self._pads: dict[int, pygame.joystick.JoystickType] = {}
        self._down: dict[tuple[int, str, int | str], Button] = {}

    @property
    def present(self) -> bool:
        return bool(self._pads)

    def start(self) -> None:
        if self._buttons and not pygame.joystick.get_init():
            try:
                pygame.joystick.init()
            except pygame.error as error:
                log.warning("Game pads do not work (%s). Set [gamepad] enabled = false.", error)
                self._buttons = {}
            self._open_all()

    def _open_all(self) -> None:
        for index in range(pygame.joystick.get_count() if self._buttons else 0):
            with suppress(pygame.error):  # it was unplugged again
                pad = pygame.joystick.Joystick(index)
                self._pads[pad.get_instance_id()] = pad

    def take(self, event: pygame.event.Event) -> Iterator[Pressed | Released]:
        match event.type:
            case pygame.JOYDEVICEADDED:
                self._open_all()
            case pygame.JOYDEVICEREMOVED:
                self._pads.pop(event.instance_id, None)
                for key in [key for key in self._down if key[0] == event.instance_id]:
                    yield Released(self._down.pop(key))
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
                down = event.type == pygame.JOYBUTTONDOWN
                yield from self._set((event.instance_id, "button", event.button), down)
            case pygame.JOYHATMOTION:
                for axis, value in enumerate((event.value[0], -event.value[1])):
                    yield from self._move_axis(event.instance_id, "hat", axis, value)
            case pygame.JOYAXISMOTION if event.axis < len(DIRECTIONS):
                yield from self._move_axis(event.instance_id, "stick", event.axis, event.value)

    def _move_axis(
        self, pad: int, part: str, axis: int, value: float
    ) -> Iterator[Pressed | Released]:
        for sign, direction in zip((-1, 1), DIRECTIONS[axis], strict=True):
            key = (pad, part, direction)
            yield from self._set(key, sign * value > (CENTRED if key in self._down else PUSHED))

    def _set(self, key: tuple[int, str, int | str], down: bool) -> Iterator[Pressed | Released]:
        if down and key not in self._down and key[2] in self._buttons:
            self._down[key] = self._buttons[key[2]]
            yield Pressed(self._down[key])
        elif not down and key in self._down:
            yield Released(self._down.pop(key))
