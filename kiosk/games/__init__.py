"""The games. `nim/engine.py` is the XOR engine, and `registry.py` lists them all."""
