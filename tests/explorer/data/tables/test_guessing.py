"""First guesses at a signal's columns."""

import pytest

from explorer.data.tables import Columns, guess_columns, parse_table


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("level\n1\n2\n", Columns("level", None, None)),
        ("year\n1990\n1991\n", Columns("year", None, None)),
        ("DATE,RATE\n2017-10-06,2.37\n2017-10-09,.\n", Columns("RATE", "DATE", None)),
        ("dose,dead,trials\n1,3,9\n2,1,9\n", Columns("dead", "dose", "trials")),
        ("year,total\n1990,5\n1991,3\n", Columns("total", "year", None)),
        ("a,b\n2,1\n1,2\n", Columns("a", None, None)),
        ("time,level\n1,5\n,3\n3,4\n", Columns("level", None, None)),
        (
            "year,month,decimal date,days,average\n1958,11,1958.9,9,313\n1958,12,1958.96,8,315\n"
            "1959,1,1959.04,7,316\n",
            Columns("average", "decimal date", None),
        ),
        (
            "Means\nYear,Q1,Q2,Q3,Q4,All\n1880,-.4,-.2,0,.2,-.1\n1881,.5,.1,.3,.7,.4\n",
            Columns("All", "Year", None),
        ),
    ],
)
def test_guesses(text: str, guess: Columns) -> None:
    assert guess_columns(parse_table(text.encode()).frame) == guess


def test_a_table_without_numbers_is_refused() -> None:
    with pytest.raises(ValueError, match="No column"):
        guess_columns(parse_table(b"from,to\nAshe,Wilkes\n").frame)
