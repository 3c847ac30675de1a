"""A kernel as source code for the matrix K(A, B), in Python and in Octave."""

from typing import Literal

from svm_playground.data.numerals import exact
from svm_playground.svm.kernels import Kernel

Language = Literal["python", "octave"]

# {kernel} and {terms} are the kernel's parts. The scripts' templates define the helper functions.
_SOURCE: dict[str, tuple[str, str]] = {
    "linear": ("(A @ B.T)", "(A * B')"),
    "polynomial": (
        "({gamma} * (A @ B.T) + {coef0}) ** {degree}",
        "({gamma} * (A * B') + {coef0}) .^ {degree}",
    ),
    "sigmoid": ("np.tanh({gamma} * (A @ B.T) + {coef0})", "tanh({gamma} * (A * B') + {coef0})"),
    "rbf": (
        'np.exp(-{gamma} * cdist(A, B, "sqeuclidean"))',
        "exp(-{gamma} * sum((down(A) - across(B)) .^ 2, 3))",
    ),
    "laplacian": (
        'np.exp(-{gamma} * cdist(A, B, "cityblock"))',
        "exp(-{gamma} * sum(abs(down(A) - across(B)), 3))",
    ),
    "chi2": (
        "chi2_kernel(A, B, gamma={gamma})",
        "exp(-{gamma} * sum((down(A) - across(B)) .^ 2 ./ max(down(A) + across(B), realmin), 3))",
    ),
    "constant": (
        "np.full((len(A), len(B)), float({value}))",
        "({value} * ones(size(A, 1), size(B, 1)))",
    ),
    "sum": ("({terms})", "({terms})"),
    "product": ("({terms})", "({terms})"),
    "scale": ("{factor} * {kernel}", "{factor} * {kernel}"),
    "power": ("({kernel}) ** {degree}", "({kernel}) .^ {degree}"),
    "exp": ("np.exp({kernel})", "exp({kernel})"),
    "normalize": ("normalized(lambda A, B: {kernel}, A, B)", "normalized(@(A, B) {kernel}, A, B)"),
}


def kernel_source(kernel: Kernel, language: Language) -> str:
    fields = dict(kernel)
    is_octave = language == "octave"
    parts = [kernel_source(part, language) for part in kernel.parts]
    operator = " + " if fields["type"] == "sum" else " .* " if is_octave else " * "
    numbers = {
        name: exact(value) for name, value in fields.items() if isinstance(value, int | float)
    }
    pattern = _SOURCE[fields["type"]][is_octave]
    return pattern.format(**numbers, kernel="".join(parts), terms=operator.join(parts))
