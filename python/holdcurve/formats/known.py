"""Every Format, in the order in which they are asked."""

from . import arcaea, sekai_family, sus, usc
from .format import Format

FORMATS = (
    sekai_family.MMWS,
    sekai_family.SCP,
    sekai_family.LEVEL_DATA,
    sekai_family.GAME_JSON,
    usc.USC,
    arcaea.AFF,
    sus.SUS,
    sus.SEKAI_SUS,
    sus.CHUNITHM_SUS,
)


def format_named(name: str) -> Format:
    """The format with this name."""
    for known in FORMATS:
        if known.name == name:
            return known
    names = ", ".join(known.name for known in FORMATS)
    raise ValueError(f"a chart's format must be one of {names}; not {name!r}")


def formats_for(name: str | None) -> tuple[Format, ...]:
    """The format that a caller names, or else all."""
    return FORMATS if name is None else (format_named(name),)


def is_claimed(start: bytes) -> bool:
    """Whether the first bytes of a file show that it is a chart."""
    return any(known.claims(start) for known in FORMATS if known.claims)


def is_chart_name(name: str) -> bool:
    """Whether a file is named as a chart, or as one in gzip."""
    endings = tuple(ending for known in FORMATS for ending in known.endings)
    return name.lower().removesuffix(".gz").endswith(endings)
