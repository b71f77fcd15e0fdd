"""How near counts as equal, and how large is too large."""

# In radians. Rounding to six decimals moves a unit vector by less, and 0.001 degrees is more.
ANGLE_TOLERANCE = 5e-6
# Relative to a point's length.
POINT_TOLERANCE = 1e-10

MAX_MIRRORS = 360
MAX_ORBIT = 1_000_000
MAX_ENTRIES = 10_000_000
MAX_DECOMPOSED_ENTRIES = 4_000_000
