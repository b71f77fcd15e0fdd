"""Solar penalties: exact fits, their reflection groups, and one solve for many families.

`fit` takes data, a `Penalty` and a `Family`, and returns a `Fit`. `verdict` says whether least
squares gives that fit. `cross_validate` and `bic` choose lambda, and `reflection_group` and
`descend` show the geometry.

After Vincent Q. Vu, "Computational Sufficiency, Reflection Groups, and Generalized Lasso
Penalties".
"""

from solver._base.progress import watching
from solver._problem.layout import Layout
from solver._problem.term import Term
from solver.descent import Descent, descend
from solver.errors import ConvergenceError, RefusalError
from solver.families.coupled import CorrelatedGaussian, Multinomial, NormPower
from solver.families.family import Family, Symmetry
from solver.families.separable import (
    Binomial,
    Gamma,
    Gaussian,
    InverseGaussian,
    NegativeBinomial,
    Poisson,
)
from solver.fitting import fit
from solver.geometry.groups import ReflectionGroup, reflection_group, simple_roots
from solver.geometry.plane import PlanarSet
from solver.isotonic.blocks import BlockEstimates, block_estimates
from solver.isotonic.pooling import Pool, pooling_steps
from solver.penalties.general import GeneralizedLasso, SolarPenalty
from solver.penalties.graph import Graph
from solver.penalties.named import (
    FusedLasso,
    Isotonic,
    Lasso,
    NearlyIsotonic,
    Nonnegative,
    TrendFilter,
)
from solver.penalties.penalty import Base, Penalty
from solver.proximal import proximal_means
from solver.result import Fit, TautString
from solver.tuning.fused_path import FusedPath
from solver.tuning.paths import Path, fit_path, lambda_grid, lambda_max
from solver.tuning.selection import CrossValidation, Selection, bic, cross_validate
from solver.verdicts import Verdict, verdict

__version__ = "0.1.0"

__all__ = [
    "Base",
    "Binomial",
    "BlockEstimates",
    "ConvergenceError",
    "CorrelatedGaussian",
    "CrossValidation",
    "Descent",
    "Family",
    "Fit",
    "FusedLasso",
    "FusedPath",
    "Gamma",
    "Gaussian",
    "GeneralizedLasso",
    "Graph",
    "InverseGaussian",
    "Isotonic",
    "Lasso",
    "Layout",
    "Multinomial",
    "NearlyIsotonic",
    "NegativeBinomial",
    "Nonnegative",
    "NormPower",
    "Path",
    "Penalty",
    "PlanarSet",
    "Poisson",
    "Pool",
    "ReflectionGroup",
    "RefusalError",
    "Selection",
    "SolarPenalty",
    "Symmetry",
    "TautString",
    "Term",
    "TrendFilter",
    "Verdict",
    "bic",
    "block_estimates",
    "cross_validate",
    "descend",
    "fit",
    "fit_path",
    "lambda_grid",
    "lambda_max",
    "pooling_steps",
    "proximal_means",
    "reflection_group",
    "simple_roots",
    "verdict",
    "watching",
]
