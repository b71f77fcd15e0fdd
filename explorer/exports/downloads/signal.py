"""The fits that a signal's picture shows, as a table and a script."""

from contextlib import suppress

from explorer.boards.signal.families import shown_families
from explorer.boards.signal.lambda_range import problem_of
from explorer.boards.signal.sources import series_of
from explorer.boards.signal.state import Signal
from explorer.exports.downloads.fits import Result, fit_files
from solver import RefusalError


def result_of(signal: Signal) -> Result:
    """Of several families side by side, the first that has a fit, with the others as rivals."""
    series, problem, families = series_of(signal), problem_of(signal), shown_families(signal)
    fits = {}
    for name in families:
        with suppress(RefusalError):
            fits[name] = problem.solve(name, signal.parameter_of(name))
    first, *others = fits or families[:1]
    rivals = {
        f"{column}_{name}": getattr(fits[name], column)
        for name in others
        for column in ("mean", "natural")
    }
    names = {"date": series.moments} if series.dates else {}
    return Result(problem, first, signal.parameter_of(first), names, rivals)


FILES = fit_files(result_of)
