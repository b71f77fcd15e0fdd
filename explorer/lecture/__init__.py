"""Lessons: their model, their files, and the board that shows them."""
