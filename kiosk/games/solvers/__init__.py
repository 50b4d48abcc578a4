"""The searches and opening books for games that have no formula."""
