"""The families, penalties and example data on offer."""

from explorer.catalogue.families import FAMILIES, FamilyChoice
from explorer.catalogue.penalties import PENALTIES, SPARSE_PART, PenaltyChoice, objective

__all__ = ["FAMILIES", "PENALTIES", "SPARSE_PART", "FamilyChoice", "PenaltyChoice", "objective"]
