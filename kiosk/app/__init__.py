"""The main loop, and the ways to run it: on a cabinet, in a window, in a terminal, on mock pins."""
