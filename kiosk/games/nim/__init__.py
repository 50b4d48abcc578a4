"""Nim. `engine.py` is the XOR engine; the other files explain it and teach it."""
