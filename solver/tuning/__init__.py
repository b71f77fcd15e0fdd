"""Choosing lambda: paths, cross-validation and BIC."""
