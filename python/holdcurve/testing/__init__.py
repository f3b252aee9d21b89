"""Checks for your own easings, cuts and holds, in the manner of numpy.testing.

Each raises AssertionError with the worst input, both values and the count of failures. They forgive
the rounding of a ratio, and never that of a value. docs/testing.md is their manual.
"""

from .bodies import assert_same_holds
from .cases import awkward_cuts
from .curves import assert_same_curve, assert_split
from .shaders import from_glsl

__all__ = ["assert_same_curve", "assert_same_holds", "assert_split", "awkward_cuts", "from_glsl"]
