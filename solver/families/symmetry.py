"""The groups under which a generator can declare itself unchanged."""

from enum import Flag


class Symmetry(Flag):
    """`needed in declared` says that one group lies within the other."""

    NONE = 0
    SIGNS = 0b0001
    """Changing the sign of any coordinate."""
    PERMUTATIONS = 0b0010
    """Reordering the coordinates."""
    CONTRASTS = 0b0110
    """Every orthogonal map that fixes the constant vectors, permutations included."""
    ORTHOGONAL = 0b1111
    """Every rotation and reflection."""
