"""The Solar Explorer app."""
