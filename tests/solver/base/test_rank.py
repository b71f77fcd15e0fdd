import numpy as np
import oracle
import pytest
from scipy import sparse

from solver._base.rank import rank


@pytest.mark.parametrize("seed", range(20))
def test_a_planted_rank_at_any_length_of_the_rows(seed):
    rng = np.random.default_rng(seed)
    count, n = rng.integers(1, 300, 2)
    planted = rng.integers(1, min(count, n) + 1)
    strengths = np.geomspace(1, 1e-7, planted)
    rows = (rng.normal(size=(count, planted)) * strengths) @ rng.normal(size=(planted, n))
    assert rank(sparse.csr_array(rows * 10 ** rng.uniform(-200, 200, (count, 1)))) == planted


def test_gentle_bends_count_and_blocks_add_up():
    bends = oracle.differences(600, 3)
    twice = np.vstack([bends, bends[::2] + bends[1::2]])
    assert rank(sparse.block_diag([sparse.csr_array(twice), np.ones((3, 2))], "csr")) == 596 + 1
