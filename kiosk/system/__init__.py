"""Sets up and checks the computer: `install`, `protect`, `doctor` and `wiring`."""
