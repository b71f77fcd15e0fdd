"""Formulas as HTML, and the one place where text is escaped."""

import html
import re
from functools import lru_cache

from explorer.drawing.palette import LIGHT_AND_DARK

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA_TOKEN = re.compile(r"[_^]\{|\{(?:" + "|".join(LIGHT_AND_DARK) + r"):|[{}]")


def escape(text: str) -> str:
    return html.escape(_NOT_IN_XML.sub("\ufffd", text))


@lru_cache(maxsize=256)
def formula_html(formula: str) -> str:
    """Set a_{i}, a^{2} and {fit:θ}, which takes a palette colour. All else stays text."""
    closers: list[str] = []

    def replace(found: re.Match[str]) -> str:
        token = found[0]
        if token == "}":
            return closers.pop() if closers else token
        tag = {"_": "sub", "^": "sup"}.get(token[0])
        if tag:
            closers.append(f"</{tag}>")
            return f"<{tag}>"
        closers.append("}" if token == "{" else "</span>")
        return token if token == "{" else f'<span style="color:var(--{token[1:-1]})">'

    markup = _FORMULA_TOKEN.sub(replace, escape(formula))
    return markup + "".join(closer for closer in reversed(closers) if closer != "}")
