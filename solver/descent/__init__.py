"""Coordinate descent by reflecting and averaging: the paper's proof, step by step."""
