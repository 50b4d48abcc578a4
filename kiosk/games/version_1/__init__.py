"""Lets a game that was written for version 1.0, as one class, run unchanged.

No game of ours uses this folder. Its small files have the names of 1.0's modules.
"""
