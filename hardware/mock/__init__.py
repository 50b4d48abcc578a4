"""Mock pins, and a whole cabinet on them, for `replay` and the tests."""

from hardware.mock.cabinet import MockCabinet

__all__ = ["MockCabinet"]
