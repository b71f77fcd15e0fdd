"""Each kind of object has one colour, in pictures, formulas and charts alike.

The hues follow Okabe and Ito's palette for colour-blind viewers, darkened or lightened to serve as
text on each theme. Pictures name a colour as a CSS variable, so a change of theme needs no redraw.
"""

import re

LIGHT_AND_DARK = {
    "paper": ("#ffffff", "#11151c"),
    "ink": ("#1b2230", "#e9edf3"),
    "muted": ("#5a6474", "#a2adbd"),
    "faint": ("#d5dae2", "#353e4d"),
    "shade": ("#f0f2f6", "#1b212c"),
    "data": ("#0b66a8", "#62b5ee"),
    "fit": ("#c74a00", "#ff8f4d"),
    "base": ("#007a59", "#35cfa0"),
    "support": ("#946800", "#f0c246"),
    "path": ("#9c3a86", "#e995d2"),
}

# For grey levels and heat maps: dark blue to yellow, rising steadily in lightness.
RAMP = ((16, 32, 76), (33, 84, 140), (62, 142, 150), (160, 194, 122), (252, 236, 130))


def colours(dark: bool) -> dict[str, str]:
    return {name: pair[dark] for name, pair in LIGHT_AND_DARK.items()}


def css_variables() -> str:
    """Where a browser lacks light-dark(), as iOS did before 17.5, the system's theme decides."""

    def rule(pattern: str) -> str:
        colours = (f"--{name}:{pattern.format(*pair)};" for name, pair in LIGHT_AND_DARK.items())
        return f".board{{{''.join(colours)}}}"

    return (
        f"{rule('{0}')}@media (prefers-color-scheme:dark){{{rule('{1}')}}}"
        f"@supports (color:light-dark(red,red)){{{rule('light-dark({0},{1})')}}}"
    )


def with_literal_colours(svg: str, dark: bool) -> str:
    """Slide programs know no variables. Text cannot match, since its quotes are escaped."""
    literal = colours(dark)
    return re.sub(r'="var\(--(\w+)\)"', lambda found: f'="{literal[found[1]]}"', svg)
