"""One visitor's session, as a state machine with no clock, thread, pin or pygame."""
