"""Any bytes give a well-formed table or a plain ValueError."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.data.tables import DecimalMark, guess_columns, numbers, parse_table

CELLS = st.sampled_from(
    [
        *("", " ", "1", "-2.5", "1,234", "1.234", "1e999", "5%", "(1)", "٣", "NA", "inf", "2019"),
        *("x", "a b", "Total", "°C", "#", "# x", '"', '"a\nb"', "sep=;"),
        *("2024-01-31", "01/02/2024", "31.02.24", "0000-00-00", "9999-12-31T23:59-05:00"),
    ]
)
TABLES = st.builds(
    lambda rows, separator: "\n".join(map(separator.join, rows)).encode(),
    st.lists(st.lists(CELLS, max_size=4), max_size=7),
    st.sampled_from(",;\t "),
)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    TABLES | st.binary() | st.binary().map(b"PK\x03\x04".__add__),
    st.sampled_from([None, ".", ","]),
    st.sampled_from([None, True, False]),
)
def test_any_bytes(content: bytes, decimal: DecimalMark | None, day_first: bool | None) -> None:
    try:
        frame = parse_table(content, decimal=decimal, day_first=day_first).frame
    except ValueError as error:
        refusal = str(error)
    else:
        assert not frame.empty
        assert frame.columns.is_unique
        assert frame.index.is_monotonic_increasing
        with suppress(ValueError):
            assert len(numbers(frame, guess_columns(frame).value)) == len(frame)
        return
    # A library's own ValueError would not be a sentence of ours.
    assert refusal.startswith(("The ", "Line ", "A cell "))
    assert refusal.endswith(".")
