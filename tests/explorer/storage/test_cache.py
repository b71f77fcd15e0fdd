import gc
import weakref
from dataclasses import dataclass, fields, replace

import numpy as np
import pytest

import solver as sv
from explorer.boards.shared.fitting import Problem
from explorer.data.series import Observed
from explorer.storage.cache import Keyed, cached

VALUES = np.array([1.0, np.nan, 3, 4])


def counter():
    calls = []

    @cached()
    def call_number(*given, **named):
        calls.append(1)
        return len(calls)

    return call_number


def test_equal_arguments_share_a_result_and_no_others_do():
    call = counter()
    arguments = [VALUES, VALUES[::-1], VALUES.reshape(2, 2), VALUES.view(np.int64)]
    arguments += [sv.Poisson(), sv.Binomial(), sv.Gamma(2), sv.Gamma(3)]
    assert [call(argument) for argument in arguments] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert (call(VALUES.copy()), call(sv.Gamma(2))) == (1, 7)
    assert [call(a=VALUES), call(b=VALUES), call(a=VALUES)] == [9, 10, 9]


@pytest.mark.parametrize(
    ("value", "others"),
    [
        (Observed(VALUES), [VALUES + 1, VALUES, VALUES, sv.Graph(4, [(0, 1)])]),
        (Problem(Observed(VALUES), "fused"), [Observed(VALUES + 1), "lasso", 1, 1, True]),
    ],
)
def test_every_field_is_part_of_the_key(value, others):
    pairs = zip(fields(value), others, strict=True)
    keys = {replace(value, **{field.name: other}).key for field, other in pairs}
    assert len(keys | {value.key, replace(value).key}) == len(others) + 1


def test_a_key_does_not_keep_its_arrays_alive():
    @dataclass(frozen=True, eq=False)
    class Holder(Keyed):
        array: np.ndarray

    holder = Holder(np.arange(9.0))
    array = weakref.ref(holder.array)
    counter()(holder)
    del holder
    gc.collect()
    assert array() is None
