"""Numbers for people and other programs to read."""

import math
from typing import SupportsFloat


def exact(value: SupportsFloat) -> str:
    """The shortest digits that read back as the same double."""
    return repr(float(value) + 0.0).removesuffix(".0")


def round_step(rough: float) -> float:
    """The next step from `rough` up that is 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(rough))
    return next(size * power for size in (1, 2, 5, 10, 20) if size * power >= 0.999 * rough)
