"""What is made from the records: the figures, the page, the spreadsheet and the summary."""
