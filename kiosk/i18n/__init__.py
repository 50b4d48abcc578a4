"""The languages, and their catalogues of translations."""
