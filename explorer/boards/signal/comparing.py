"""Which families stand side by side."""

from explorer.boards.signal.sources import observed
from explorer.boards.signal.state import MAX_COMPARED, Signal
from explorer.data.families import FAMILIES
from explorer.data.store import results


def suitable_families(signal: Signal) -> list[str]:
    data = observed(signal)

    def find() -> list[str]:
        return [n for n, f in FAMILIES.items() if not f.objection(data.values, **data.options)]

    found: list[str] = results.remember((data.key, "suitable"), 0, find)
    return found


def compared_families(signal: Signal) -> list[str]:
    suitable = suitable_families(signal)
    if chosen := [name for name in dict.fromkeys(signal.compared) if name in suitable]:
        return chosen
    first = sorted(suitable, key=lambda name: name not in ("gaussian", signal.family))
    return first[: MAX_COMPARED - 1]
