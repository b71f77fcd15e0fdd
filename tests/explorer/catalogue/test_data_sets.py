import pytest
from app import ROOT

from explorer.catalogue.data_sets import credit

NAMES = sorted(path.stem for path in (ROOT / "explorer/catalogue/sets").iterdir())


@pytest.mark.parametrize("name", NAMES)
def test_each_data_set_states_its_source_and_terms(name):
    source, _, terms = credit(name).partition(" Terms: ")
    assert source
    assert "public domain" in terms or "licence" in terms
