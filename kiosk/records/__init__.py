"""The SQLite file of games, visits, lessons, starts and faults."""
