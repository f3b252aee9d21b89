"""Print the coefficients of every polynomial in shaders/math.glsl and csrc/simd.

Each is the Chebyshev interpolant of a smooth remainder, lowest power first. The forms around
the remainders make the end values exact whatever the coefficients round to.
"""

import mpmath as mp

mp.mp.dps = 50


def versine(w: mp.mpf) -> mp.mpf:
    """Q in 1 - cos(pi z / 2) = w (1 + (1 - w) Q(w)), with w = z^2."""
    return ((1 - mp.cos(mp.pi * mp.sqrt(w) / 2)) / w - 1) / (1 - w)


def exp2(f: mp.mpf) -> mp.mpf:
    """Q in 2^f = 1 + f Q(f)."""
    return mp.expm1(f * mp.ln2) / f if f else +mp.ln2


def log2(w: mp.mpf) -> mp.mpf:
    """Q in log2((1 + s) / (1 - s)) = s Q(w), with w = s^2."""
    return 2 * mp.atanh(mp.sqrt(w)) / mp.sqrt(w) / mp.ln2


def arcsine(w: mp.mpf) -> mp.mpf:
    """Q in asin(v) = v Q(w), with w = v^2."""
    return mp.asin(mp.sqrt(w)) / mp.sqrt(w)


FITS = (  # remainder, range, terms in double, terms in float
    (versine, (1e-12, 1 - 1e-12), 7, 4),
    (exp2, (-0.5, 0.5), 10, 5),
    (log2, (1e-12, (3 - 2 * mp.sqrt(2)) ** 2), 7, 3),
    (arcsine, (1e-12, mp.sin(mp.pi / 8) ** 2), 10),
)

if __name__ == "__main__":
    for remainder, interval, *sizes in FITS:
        for terms, digits in zip(sizes, (17, 9), strict=False):
            coefficients, error = mp.chebyfit(remainder, interval, terms, error=True, asc=True)
            print(f"{remainder.__name__}, {terms} terms, error in Q {mp.nstr(error, 2)}")
            for coefficient in coefficients:
                print(f"    {float(coefficient):.{digits}g}")
