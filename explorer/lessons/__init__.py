"""Lessons: scenes of boards with captions, kept as TOML."""
