"""Everything that touches a device. It knows nothing of Nim, and never imports `kiosk`.

The contracts between the game and the hardware are in `panel.py`:
- In: `Pressed`, `Released` and `KeyTurned`, which `buttons.py` makes from each `Edge` of a pin.
- Out: a `Frame`, which any `Lamps` can show (`lamps/`), and sentences for a `Voice` (`audio/`).
- A device that cannot be used raises `HardwareFault`, and `part.py` tries it again.

A mock goes in at the pins: the buttons and the lamps are given a gpiozero pin factory.
On a Pi it comes from `gpio/pins.py`. In a test it is `MockCabinet.factory` (`mock/cabinet.py`),
and `cabinet.down(button)` presses a button.
"""
