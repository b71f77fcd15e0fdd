"""One algorithm a file: arrays in, arrays out.

Each is imported when first used, because importing Numba takes longer than drawing the plane.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solver._algorithms.block_means import max_min as max_min
    from solver._algorithms.chain import fuse_chain as fuse_chain
    from solver._algorithms.dominance import covering_pairs as covering_pairs
    from solver._algorithms.fusion_path import fusion_lambdas as fusion_lambdas
    from solver._algorithms.graph_cuts import fuse_graph as fuse_graph
    from solver._algorithms.newton import NewtonSystem as NewtonSystem
    from solver._algorithms.path_following import interior_point as interior_point
    from solver._algorithms.sparse_system import SparseSystem as SparseSystem
    from solver._algorithms.trend_system import TrendSystem as TrendSystem
else:
    _MODULES = {
        "max_min": "block_means",
        "fuse_chain": "chain",
        "covering_pairs": "dominance",
        "fusion_lambdas": "fusion_path",
        "fuse_graph": "graph_cuts",
        "interior_point": "path_following",
        "SparseSystem": "sparse_system",
        "TrendSystem": "trend_system",
    }

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(name)
        globals()[name] = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
        return globals()[name]
