"""Replay scripts: their steps, and the journal that writes each visit as one."""
