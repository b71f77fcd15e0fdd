"""Generators: the convex functions that say how data vary about their means."""
