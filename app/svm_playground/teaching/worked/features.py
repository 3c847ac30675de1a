"""w and g(x) written out, for kernels whose φ is a short list of monomials."""

import math
from collections import Counter
from dataclasses import dataclass

from svm_playground.svm.kernels import Linear, Polynomial
from svm_playground.svm.kernels.monomials import monomials
from svm_playground.teaching.worked.exact import MOST_FEATURES, Numbers, Value


@dataclass(frozen=True)
class Feature:
    """One coordinate of φ(x), which is √factor × monomial."""

    monomial: str
    factor: Value
    #: Σ αᵢyᵢ monomial(xᵢ). This coordinate of w is √factor × moment.
    moment: Value


def features_of(numbers: Numbers, letter: str) -> list[Feature] | None:
    """φ's coordinates, the constant first and then by falling degree; None if there are many."""
    kernel, d = numbers.kernel, numbers.X.shape[1]
    if not isinstance(kernel, Linear | Polynomial) or kernel.feature_count(d) > MOST_FEATURES:
        return None
    degree, gamma, c = (
        (kernel.degree, kernel.gamma, kernel.coef0) if isinstance(kernel, Polynomial) else (1, 1, 0)
    )
    features = []
    # (γ x·z + c)ᵖ has one variable more than x, which is always 1; here it is number d.
    for variables, count in zip(*monomials(d + (c > 0), degree), strict=True):
        powers = Counter(k for k in variables.tolist() if k < d)
        order = powers.total()
        values = math.prod(numbers.X[:, k] ** power for k, power in powers.items())
        summands = numbers.alpha * numbers.y * values
        moment = summands.sum()
        if not numbers.is_exact and abs(moment) < 1e-9 * abs(summands).sum():
            moment = 0.0
        name = "".join(_power(letter + f"_{{{k + 1}}}" * (d > 1), p) for k, p in powers.items())
        factor = round(count) * math.prod([gamma] * order + [c] * (degree - order))
        features.append((order > 0, -order, Feature(name, factor, moment)))
    return [feature for *_, feature in sorted(features, key=lambda entry: entry[:2])]


def _power(base: str, power: int) -> str:
    return base if power == 1 else f"{base}^{{{power}}}"
