"""The array types that the solver passes around.

The sparse ones are quoted, since importing scipy.sparse takes longer than drawing the plane.
"""

from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from scipy.sparse import csr_array, sparray, spmatrix

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Bools: TypeAlias = NDArray[np.bool_]
OneOrEach: TypeAlias = float | Floats
"""One number for all items, or one for each."""

Sparse: TypeAlias = "csr_array"
Matrix: TypeAlias = "Floats | csr_array"
MatrixLike: TypeAlias = "ArrayLike | sparray | spmatrix"
