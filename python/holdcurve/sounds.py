"""The kinds of hit sound. A stage picks them, and a soundtrack plays them."""

import enum


class Sound(enum.StrEnum):
    """Each is also the name of a user's sample for it."""

    TAP = "tap"
    CRITICAL = "critical"
    FLICK = "flick"
    TRACE = "trace"
    TICK = "tick"
    HOLD = "hold"  # a loop, for as long as a slide is held
