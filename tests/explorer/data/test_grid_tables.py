import numpy as np
import pytest

from explorer.data.grid_tables import GROUPS, from_grid, from_rows, turned
from explorer.data.tables import Columns, parse_table
from explorer.data.tables.signals import series_from


def read_rows(text, weight=None):
    frame = parse_table(text.encode()).frame
    return from_rows(frame["a"], frame["b"], series_from(frame, Columns("v", None, weight)))


def test_rows_in_one_cell_are_pooled_and_levels_ordered():
    arrays, notes = read_rows("a,b,v,w\n10,low,1,1\n10,low,5,3\n9,high,2,2\n9,low,NA,4\n", "w")
    assert (arrays["columns"].tolist(), arrays["rows"].tolist()) == (["9", "10"], ["low", "high"])
    np.testing.assert_array_equal(arrays["values"], [[np.nan, 4], [2, np.nan]])
    assert arrays["weights"].tolist() == [[0, 4], [2, 0]]
    assert "Averaged 1 row with others in the same cell." in notes


def test_a_predictor_with_many_values_is_cut_into_equal_groups():
    arrays, notes = read_rows("a,b,v\n" + "".join(f"{k},1,{k}\n" for k in range(100)))
    assert arrays["weights"].tolist() == [[100 / GROUPS] * GROUPS]
    assert arrays["values"][0, :2].tolist() == [2, 7]
    assert notes[0] == f"Cut the 100 values of column 'a' into {GROUPS} groups."


def test_a_grid_is_read_as_it_stands_and_can_be_turned():
    arrays, _ = from_grid(parse_table(b"dose,young,old\nlow,1,\nhigh,3,4\n").frame)
    np.testing.assert_array_equal(arrays["values"], [[1, np.nan], [3, 4]])
    falling = turned(arrays, across=True, up=False)
    assert falling["columns"].tolist() == ["old", "young"]
    assert falling["weights"].tolist() == [[0, 1], [1, 1]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,v\n1,1,1\n2,,2\n", "Line 3 of column 'b' is empty"),
        ("a,b,v\n" + "".join(f"k{k},1,1\n" for k in range(61)), "61 levels"),
    ],
    ids=["empty", "many"],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        read_rows(text)
