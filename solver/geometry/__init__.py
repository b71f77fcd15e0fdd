"""Support sets in the plane, and reflection groups."""
