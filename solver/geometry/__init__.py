"""Support sets, reflection groups, coordinate descent and the taut string."""
