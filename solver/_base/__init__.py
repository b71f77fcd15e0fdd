"""What every layer uses: array types, input checks, sparse matrices, progress and frozen values."""
