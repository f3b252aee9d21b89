"""The small pictures that notebooks show for an Ease, a Track or a Holds."""

import numpy as np

from .._arrays import Floats

_WIDTH, _HEIGHT, _MARGIN, _CAPTION = 260, 150, 8, 18


def thumbnail(
    lines: list[tuple[Floats, Floats]], caption: str, *, filled: bool, square: bool
) -> str:
    """An SVG of (x, y) lines scaled to fit, y upward. `square` adds the unit square."""
    import html  # only notebooks pay for its table of entities

    frames = [(np.array([0.0, 1, 1, 0, 0]), np.array([0.0, 0, 1, 1, 0]))] if square else []
    everything = np.hstack([np.stack(line) for line in frames + lines])
    low, span = everything.min(axis=1), np.ptp(everything, axis=1)
    scale = np.array([_WIDTH, _HEIGHT]) / np.where(span > 0, span, 1)

    def polyline(line: tuple[Floats, Floats], style: str) -> str:
        points = (np.column_stack(line) - low) * scale
        text = " ".join(f"{_MARGIN + x:.1f},{_MARGIN + _HEIGHT - y:.1f}" for x, y in points)
        return f'<polyline points="{text}" {style}/>'

    paint = 'fill="#14a37f" fill-opacity=".35"' if filled else 'fill="none" stroke-width="2"'
    width = max(_WIDTH, 7 * len(caption)) + 2 * _MARGIN
    height = _HEIGHT + 2 * _MARGIN + _CAPTION
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">',
            *(polyline(line, 'fill="none" stroke="#8886"') for line in frames),
            *(polyline(line, f'stroke="#14a37f" {paint}') for line in lines),
            f'<text x="{_MARGIN}" y="{height - 5}" font-size="12" font-family="sans-serif" ',
            f'fill="#888">{html.escape(caption)}</text></svg>',
        ]
    )
