"""A whole cabinet on mock pins, for `replay` and the tests."""

from hardware.mock.cabinet import MockCabinet

__all__ = ["MockCabinet"]
