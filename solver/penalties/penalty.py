"""What every penalty offers: its base representation, its group, sums and multiples."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from solver._base.arrays import Floats, Sparse
from solver._base.checks import as_count, as_one_lambda, as_point
from solver._base.values import Value, frozen
from solver._problem.intervals import Intervals, stack
from solver._problem.layout import Layout, as_offsets
from solver._problem.term import Term
from solver.errors import RefusalError
from solver.geometry.groups import ReflectionGroup, reflection_group


class Base(NamedTuple):
    """The paper's (B, Lambda): the support set Z is the sum of interval * vector."""

    vectors: Sparse
    """Unit vectors as rows, shape (m, n)."""
    intervals: Floats
    """Shape (m, 2)."""


class Penalty(Value, ABC):
    """The support function of a set Z, which is a sum of line segments and rays.

    Penalties are values, equal when their arguments are. They add, and scale by a number. To add
    one, define `terms`; its algorithm, group and verdicts follow from the vectors there.

    Examples
    --------
    >>> import solver as sv
    >>> class Ring(sv.Penalty):
    ...     def terms(self, layout):
    ...         edges = [(i, (i + 1) % layout.n) for i in range(layout.n)]
    ...         return sv.FusedLasso(1, sv.Graph(layout.n, edges)).terms(layout)
    >>> sv.fit([0, 3, 9], 0.5 * Ring() + sv.Nonnegative()).mean.tolist()
    [1.0, 3.0, 8.0]
    """

    # Makes `numpy_number * penalty` call __rmul__ instead of building an array.
    __array_ufunc__ = None

    @abstractmethod
    def terms(self, layout: Layout) -> list[Term]:
        """The base vectors and their intervals, for data laid out like this."""

    @property
    def size(self) -> int | None:
        """The number of values that it applies to, if it fixes that."""
        return None

    @property
    def parts(self) -> tuple["Penalty", ...]:
        """The penalties that were added to make this one, or else itself alone."""
        return (self,)

    def base(self, n: int | None = None, *, positions: ArrayLike | None = None) -> Base:
        """Unit base vectors, with intervals scaled so that the penalty is unchanged.

        Parameters
        ----------
        n : int, optional
            The number of values, unless the penalty or the positions fix it.
        positions : array_like, optional
            Where they lie on a line, in increasing order.
        """
        layout = self._layout(n, positions)
        units = stack(self.terms(layout), layout.n).normalised()
        return Base(units.rows, np.column_stack(units.bounds()))

    def group(self, n: int | None = None, *, positions: ArrayLike | None = None) -> ReflectionGroup:
        """The group that the reflections along its base generate. Arguments as in `base`."""
        layout = self._layout(n, positions)
        return reflection_group(stack(self.terms(layout), layout.n).rows)

    def support(self, theta: ArrayLike, *, positions: ArrayLike | None = None) -> float:
        """The penalty's value, max of <z, theta> over Z: infinite where a ray forbids theta."""
        point = as_point("theta", theta)
        terms = self.terms(self._layout(point.size, positions))
        return sum((term.support(point) for term in terms), 0.0)

    def __add__(self, other: "Penalty") -> "Penalty":
        return Sum(self.parts + other.parts) if isinstance(other, Penalty) else NotImplemented

    def __mul__(self, factor: float) -> "Penalty":
        return Multiple(self, as_one_lambda(factor))

    __rmul__ = __mul__

    def _layout(self, n: int | None, positions: ArrayLike | None) -> Layout:
        points = None if positions is None else as_point("positions", as_offsets(positions)[0], n)
        if points is not None and (np.diff(points) <= 0).any():
            raise RefusalError("positions must increase here; only fit() sorts and merges them")
        if n is None:
            n = self.size if points is None else points.size
        if n is None:
            raise RefusalError(f"n is needed, since {self!r} applies to any number of values")
        return Layout(as_count("n", n, 1), points)


@frozen
class Sum(Penalty):
    """Adding penalties joins their bases."""

    summands: tuple[Penalty, ...]

    @property
    def parts(self) -> tuple[Penalty, ...]:
        return self.summands

    @property
    def size(self) -> int | None:
        return next((part.size for part in self.parts if part.size), None)

    def terms(self, layout: Layout) -> list[Term]:
        return [term for part in self.parts for term in part.terms(layout)]

    def __repr__(self) -> str:
        return " + ".join(map(repr, self.parts))


@frozen
class Multiple(Penalty):
    """A penalty times a number. Constraints stay, even at a factor of zero."""

    penalty: Penalty
    factor: float

    @property
    def size(self) -> int | None:
        return self.penalty.size

    def terms(self, layout: Layout) -> list[Term]:
        return [term.scaled(self.factor) for term in self.penalty.terms(layout)]

    def __repr__(self) -> str:
        return f"{self.factor:g} * ({self.penalty!r})"


def as_penalty(penalty: Penalty, name: str = "penalty") -> Penalty:
    if not isinstance(penalty, Penalty):
        raise RefusalError(f"{name} must be a penalty such as FusedLasso(1.0), not {penalty!r}")
    return penalty


def one_lambda_each(term: Intervals, what: str) -> Intervals:
    """Check a term whose intervals came from a caller's lam."""
    for ends in (term.lower, term.upper):
        if isinstance(ends, np.ndarray) and ends.size != term.count:
            raise RefusalError(
                f"lam must be one number or one per {what} ({term.count}), but has {ends.size}"
            )
    return term


def require_size(size: int, layout: Layout, owner: str) -> None:
    if size != layout.n:
        raise RefusalError(f"x must have {size} values, as {owner} does, but it has {layout.n}")
