"""What the operating system gives: the date, the watchdog and memory."""
