"""The errors that the solver raises on purpose."""


class RefusalError(ValueError):
    """Bad input, or a problem that has no fit. The message names the cause, in words for a user.

    Any other ValueError from this package is a bug.
    """


class ConvergenceError(ArithmeticError):
    """The general method could not certify an answer, so none is given."""
