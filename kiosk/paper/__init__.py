"""Pages to print: the label, the take-home cards and the worksheet."""
