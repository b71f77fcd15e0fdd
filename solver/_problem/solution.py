"""What any route to a fit hands back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

from solver._base.arrays import Bools, Floats
from solver.errors import ConvergenceError


def uncertified(family_name: str, n: int) -> ConvergenceError:
    return ConvergenceError(
        f"The {family_name} fit of these {n:,} values is too ill-conditioned to certify. "
        "Try another lam, a lower order or fewer points."
    )


class Certificate(NamedTuple):
    """A feasible point of the dual problem, from which the duality gap follows."""

    mean: Floats
    """A point of x - Z."""
    slackness: float = 0.0
    """penalty(theta) - <z, theta> for that point's z: zero when the two are complementary."""


@dataclass(slots=True)
class Solution:
    mean: Floats
    certify: Callable[[], Certificate]
    natural: Floats | None = None
    """Given where the link would lose it, as for a mean that underflows."""
    active: Bools | None = None
    """The base vectors along which theta is not zero, where comparing means would not tell."""

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        """A closure cannot be pickled, so its answer goes instead."""
        certify = partial(Certificate, *self.certify())
        return type(self), (self.mean, certify, self.natural, self.active)
