"""The families, penalties and example data on offer."""
