"""Every Format, in the order in which they are asked."""

from . import sus, usc
from .format import Format

FORMATS = (usc.USC, sus.SUS, sus.SEKAI_SUS, sus.CHUNITHM_SUS)


def format_named(name: str) -> Format:
    """The format with this name."""
    for known in FORMATS:
        if known.name == name:
            return known
    names = ", ".join(known.name for known in FORMATS)
    raise ValueError(f"a chart's format must be one of {names}; not {name!r}")


def endings() -> tuple[str, ...]:
    """How the names of chart files end."""
    return tuple(sorted(ending for known in FORMATS for ending in known.endings))


def is_chart_name(name: str) -> bool:
    """Whether a file is named as a chart, or as one in gzip."""
    return name.lower().removesuffix(".gz").endswith(endings())
