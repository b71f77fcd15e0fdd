"""Beside isotonic least squares: the steps of pooling, and block estimators."""
