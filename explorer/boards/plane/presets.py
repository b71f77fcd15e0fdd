"""Starting points. Named penalties have λ = 1, and their intervals scale as in equation 1.1."""

import math
from typing import Any

_ROOT_2 = round(math.sqrt(2), 9)
_LASSO = [(0, -1, 1), (90, -1, 1)]
_FUSED = (135, -_ROOT_2, _ROOT_2)


def _preset(x: tuple[float, float], *vectors: tuple[float, float, float]) -> dict[str, Any]:
    return {"vectors": vectors, "x": x, "start": None, "picks": ()}


PRESETS = {
    "Two mirrors at 45°": _preset((-0.5, 2.5), (0, -2, 2), (45, -2, 2)),
    "Lasso": _preset((2.6, 0.6), *_LASSO),
    "Nonnegative": _preset((-1.8, 2), (0, -math.inf, 0), (90, -math.inf, 0)),
    "Fused lasso": _preset((0, 2.8), _FUSED),
    "Isotonic": _preset((2.8, 0.6), (135, -math.inf, 0)),
    "Nearly isotonic": _preset((2.8, -0.6), (135, -_ROOT_2, 0)),
    "Sparse fused lasso": _preset((2.2, 2.9), *_LASSO, _FUSED),
    "Hexagon of three vectors": _preset((2.9, 1.9), (0, -1, 1), (60, -1, 1), (120, -1, 1)),
    "Slow narrow wedge": _preset((-0.5, 2.5), (0, -math.inf, math.inf), (15, 0, math.inf)),
    "An angle that never closes": _preset((-0.5, 2.5), (0, -2, 2), (math.degrees(1), -1.5, 1.5)),
}
