"""Plotly figures, for what is read rather than dragged."""
