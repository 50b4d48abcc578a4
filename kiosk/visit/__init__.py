"""One visit, from the first press back to attract. It has no clock, thread, pin or pygame."""
