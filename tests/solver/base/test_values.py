"""Penalties, families and graphs are frozen, and equal by content."""

import dataclasses
import inspect
import pickle

import numpy as np
import pytest
from scipy import sparse

import solver as sv

FAMILIES = [kind for kind in sv.Family.__subclasses__() if kind.__name__ in sv.__all__]
ROWS = [[1.0, -1, 0], [0, 2, 1]]
MAKERS = [
    *FAMILIES,
    lambda: sv.Gamma(2),
    lambda: sv.Lasso(1),
    lambda: sv.Lasso([1, 2, 3]),
    lambda: sv.Lasso([1, 2, 4]),
    sv.Nonnegative,
    lambda: sv.FusedLasso(1),
    lambda: sv.FusedLasso(1, sv.Graph(3, [(0, 1)])),
    lambda: sv.FusedLasso(1, sv.Graph(3, [(0, 2)])),
    lambda: sv.NearlyIsotonic(1),
    sv.Isotonic,
    lambda: sv.Isotonic(increasing=False),
    lambda: sv.TrendFilter(1, 2),
    lambda: sv.SolarPenalty(ROWS, (-1, 1)),
    lambda: sv.GeneralizedLasso(ROWS, 1),
    lambda: sv.GeneralizedLasso(sparse.csr_array(ROWS), 2),
    lambda: sv.Graph(3, []),
    lambda: sv.Graph(4, []),
    lambda: sv.Graph.grid(2, 2),
]
COMPOUNDS = [lambda: sv.Lasso(1) + sv.Isotonic(), lambda: 2 * sv.Lasso(1)]


def test_values_are_equal_just_when_their_arguments_are():
    first, second = ([make() for make in MAKERS + COMPOUNDS] for _ in range(2))
    assert [[a == b for b in second] for a in first] == np.eye(len(first), dtype=bool).tolist()
    assert len({*first, *second, *pickle.loads(pickle.dumps(first))}) == len(first)
    assert sv.Lasso([0.0, 1]) == sv.Lasso(np.array([-0.0, 1], np.float32))


@pytest.mark.parametrize("make", MAKERS + COMPOUNDS)
def test_nothing_can_be_assigned(make):
    value = make()
    for name in [*vars(value), "anything"]:
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(value, name, 2.0)
    for held in vars(value).values():
        array = held.data if sparse.issparse(held) else held
        assert not (isinstance(array, np.ndarray) and array.flags.writeable)


@pytest.mark.parametrize("make", MAKERS)
def test_the_fields_are_the_constructors_arguments(make):
    value = make()
    fields = dataclasses.fields(value)
    parameters = inspect.signature(type(value)).parameters.values()
    defaults = [dataclasses.MISSING if p.default is p.empty else p.default for p in parameters]
    assert [field.name for field in fields] == [parameter.name for parameter in parameters]
    assert [field.default for field in fields] == defaults
    assert dataclasses.replace(value) == value


def test_the_callers_array_stays_the_callers():
    lam = np.ones(2)
    fit = sv.fit([0, 5, 1], sv.FusedLasso(lam))
    shown = repr(fit)
    lam[0] = 9
    assert repr(fit) == shown


def test_a_sum_lists_its_parts():
    parts = sv.FusedLasso(2), sv.Lasso(1), sv.Isotonic()
    assert (parts[0] + (parts[1] + parts[2])).parts == parts
    assert parts[0].parts == parts[:1]


def test_a_subclass_may_set_attributes_of_its_own():
    class Labelled(sv.Poisson):
        def __init__(self, label):
            self.label = label

    assert Labelled("a") == Labelled("a") != Labelled("b")
    assert repr(sv.fit([1, 2], sv.Isotonic(), Labelled("a")).family) == "Labelled(label='a')"


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("penalty", [sv.Lasso(1), sv.Nonnegative(), sv.TrendFilter(1)], ids=repr)
def test_the_verdict_says_whether_there_is_a_fit(penalty, family):
    x = [0.2, 0.5, 0.1, 0.9]
    if sv.verdict(penalty, family()).has_fit:
        assert sv.fit(x, penalty, family()).converged
    else:
        with pytest.raises(sv.RefusalError):
            sv.fit(x, penalty, family())
