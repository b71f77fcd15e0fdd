from dataclasses import dataclass
from typing import Any

import solver as sv
from explorer.arrays import Array
from explorer.storage.cache import Keyed


@dataclass(frozen=True, eq=False)
class Observed(Keyed):
    """Data as the solver takes them."""

    values: Array
    weights: Array | None = None
    positions: Array | None = None
    graph: sv.Graph | None = None

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments that the solver's functions take beside the values."""
        return {"weights": self.weights, "positions": self.positions}
