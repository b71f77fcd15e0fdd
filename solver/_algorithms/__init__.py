"""One algorithm a file: arrays in, arrays out.

Each is imported when first used, because importing Numba takes longer than drawing the plane.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solver._algorithms import block_means as block_means
    from solver._algorithms import chain as chain
    from solver._algorithms import dominance as dominance
    from solver._algorithms import fusion_path as fusion_path
    from solver._algorithms import graph_cuts as graph_cuts
    from solver._algorithms import newton as newton
    from solver._algorithms import path_following as path_following
    from solver._algorithms import sparse_system as sparse_system
    from solver._algorithms import trend_system as trend_system
else:

    def __getattr__(name):
        if not find_spec(f"{__name__}.{name}"):
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
