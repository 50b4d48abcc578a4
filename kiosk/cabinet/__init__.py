"""The cabinet that the settings describe: drawn on the screen, and as a panel to cut."""
