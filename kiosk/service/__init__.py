"""The staff's service screen, and the tests of the lamps and the buttons."""
