"""Opens the GPIO pins and SPI, with a message for staff when that fails."""

import os
import traceback
import warnings
from collections.abc import Collection, Iterator, Mapping, Set
from contextlib import ExitStack, contextmanager
from importlib.metadata import entry_points
from pathlib import Path
from typing import Generic, TypeVar

from gpiozero import (
    SPI,
    Factory,
    GPIOZeroError,
    OutputDevice,
    Pin,
    PinUnknownPi,
    SPISoftwareFallback,
)
from gpiozero.pins import local
from gpiozero.pins.mock import MockFactory

from hardware.gpio.header import SPI_JOBS
from hardware.mock.pins import MockPins
from hardware.panel import HardwareFault

DEVICES = Path("/dev")
SPI_DEVICE = "spidev0.0"
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")

NO_GPIO = (
    "This computer has no Raspberry Pi GPIO pins. Play in a window with `nimatron simulate`, or "
    'run without pins: set [buttons] enabled = false and [lamps] driver = "none".'
)

Name = TypeVar("Name")


def open_pins() -> Factory:
    """The header's pins through lgpio, or through the back end in GPIOZERO_PIN_FACTORY."""
    name = os.environ.get("GPIOZERO_PIN_FACTORY", "").lower() or "lgpio"
    if name == "mock":
        return MockPins()
    try:
        factory = _open_lgpio() if name == "lgpio" else _open_back_end(name)
        _ = factory.board_info  # an unknown board fails here, and not at its first pin
    except HardwareFault:
        raise
    except Exception as error:  # each back end has exceptions of its own
        remedy = "Leave GPIOZERO_PIN_FACTORY unset, and run `sudo make install` again."
        if not _is_a_pi():
            remedy = (
                "This computer is not a Raspberry Pi. Set GPIOZERO_PIN_FACTORY=mock or, for "
                "fake-rpi, first call hardware.mock.fake_rpi_factory(). See docs/mock-tests.md."
            )
        raise HardwareFault(
            f"The GPIO pins cannot be opened through {name} ({error}). {remedy}"
        ) from error
    return factory


def is_mock(factory: Factory) -> bool:
    return isinstance(factory, MockFactory)


@contextmanager
def claiming(pin: int) -> Iterator[None]:
    """Turn any error in claiming a pin into a `HardwareFault` with one message."""
    try:
        yield
    except Exception as error:
        _drop_half_built_device(error)
        if "busy" not in str(error).lower():
            raise HardwareFault(
                f"GPIO {pin} cannot be used ({error}). Choose another pin in the settings."
            ) from error
        if pin in SPI_JOBS and (DEVICES / SPI_DEVICE).exists():
            raise HardwareFault(
                f"GPIO {pin} is held by SPI. Choose another pin in the settings, or switch SPI "
                "off with `sudo raspi-config nonint do_spi 1` and reboot."
            ) from error
        raise HardwareFault(
            f"GPIO {pin} is held by another program. If that is the exhibit, stop it with "
            "`sudo systemctl stop nimatron`; otherwise `gpioinfo` names it."
        ) from error


class Outputs(Generic[Name]):
    """A group of output pins, which start off. With `active_low`, a pin is low when it is on.

    `devices` frees them.
    """

    def __init__(
        self,
        pins: Mapping[Name, int],
        factory: Factory,
        devices: ExitStack,
        active_low: bool = False,
    ) -> None:
        self._pins: dict[Name, Pin] = {}
        self._active_low = active_low
        for name, number in pins.items():
            with claiming(number):
                device = OutputDevice(number, active_high=not active_low, pin_factory=factory)
            self._pins[name] = devices.enter_context(device).pin
        devices.callback(self._pins.clear)

    def switch(self, on: Set[Name], were_on: Set[Name] | None = None) -> None:
        """Write the pins that change, or all of them if `were_on` is not known."""
        changed: Collection[Name] = list(self._pins) if were_on is None else on ^ were_on
        for name in changed:
            if pin := self._pins.get(name):
                pin.state = (name in on) != self._active_low


def open_spi(factory: Factory) -> SPI:
    """The SPI0 hardware, selected by CE0."""
    # Without spidev, gpiozero's half-built device prints a traceback as it is collected.
    back_end = factory._get_spi_class(shared=False, hardware=True)
    if back_end is local.LocalPiHardwareSPI and local.SpiDev is None:
        raise HardwareFault("The lamps need spidev. Run `sudo apt install python3-spidev`.")
    try:
        with warnings.catch_warnings():
            # By default, gpiozero would warn and then toggle the pins itself, far too slowly.
            warnings.simplefilter("error", SPISoftwareFallback)
            return factory.spi(port=0, device=0)
    except (SPISoftwareFallback, GPIOZeroError) as error:
        _drop_half_built_device(error)
        raise HardwareFault(_why_no_spi(error.__context__ or error)) from error


def _drop_half_built_device(error: BaseException | None) -> None:
    """While a traceback keeps it alive, gpiozero reserves its pins and refuses every new try."""
    while error:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__


def _why_no_spi(error: BaseException) -> str:
    device = DEVICES / SPI_DEVICE
    if not device.exists():
        return (
            "The lamps need SPI, which is switched off. Switch it on with "
            "`sudo raspi-config nonint do_spi 0` and reboot."
        )
    if not os.access(device, os.R_OK | os.W_OK):
        return _no_permission(device, group="spi")
    return f"SPI cannot be opened ({error}). Stop whatever else uses it, or reboot."


def _no_permission(device: Path, group: str) -> str:
    return (
        f"This user has no permission to use {device}. Run `sudo usermod -aG {group} $USER` "
        "and log in again."
    )


def _open_back_end(name: str) -> Factory:
    known = entry_points(group="gpiozero_pin_factories")
    if name not in known.names:
        raise HardwareFault(
            f'GPIOZERO_PIN_FACTORY is "{name}". Leave it unset, or choose one of: '
            f"{', '.join(sorted(known.names))}."
        )
    return known[name].load()()


def _open_lgpio() -> Factory:
    chips = sorted(DEVICES.glob("gpiochip[0-9]*"))
    if not chips or not _is_a_pi():  # many laptops have a gpiochip too
        raise HardwareFault(NO_GPIO)
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
    except (ImportError, AttributeError) as error:
        raise HardwareFault(
            "The lgpio library is missing. Run `sudo apt install python3-lgpio`, and make the "
            "venv with --system-site-packages."
        ) from error
    except OSError as error:
        raise HardwareFault(
            f"lgpio must write a file in the working folder, {Path.cwd()}, and cannot. "
            "Start from a folder that this user may write to."
        ) from error

    class SafePin(LGPIOPin):  # type: ignore[misc]
        def output_with_state(self, state: bool) -> None:
            # gpiozero drives every new output low first, which would switch on a relay.
            lgpio.gpio_claim_output(self.factory._handle, self._number, int(state))

    factory = LGPIOFactory(chip=_header_chip(chips))
    factory.pin_class = SafePin
    return factory


def _is_a_pi() -> bool:
    try:
        local.get_pi_revision()
    except (PinUnknownPi, OSError, ValueError):
        return False
    return True


def _header_chip(chips: list[Path]) -> int:
    """The header's gpiochip. It is found by its label, since its number differs between kernels."""
    import lgpio

    refusal = NO_GPIO
    for chip in chips:
        number = int(chip.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            refusal = _no_permission(chip, group="gpio")
            continue
        try:
            *_, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return number
    raise HardwareFault(refusal)
