"""A kernel's formula in LaTeX, for wherever one is shown."""

from svm_playground.svm import kernels
from svm_playground.svm.kernels import Kernel

LEFT_SIDE = r"K(\mathbf x, \mathbf z) = "
DOT = r"\mathbf x \cdot \mathbf z"
_DIFFERENCE = r"\lVert \mathbf x - \mathbf z \rVert"


def usual_formulas(gamma: str = r"\gamma\,", c: str = " + c", p: str = "p") -> dict[str, str]:
    """The usual kernels by their `type`: in symbols, unless given something to put for them."""
    return {
        "linear": DOT,
        "polynomial": f"({gamma} {DOT}{c})^{{{p}}}",
        "rbf": rf"\exp(-{gamma} {_DIFFERENCE}^2)",
        "laplacian": rf"\exp(-{gamma} {_DIFFERENCE}_1)",
        "sigmoid": rf"\tanh({gamma} {DOT}{c})",
        "chi2": rf"\exp(-{gamma} \sum\nolimits_k \frac{{(x_k - z_k)^2}}{{x_k + z_k}})",
    }


def kernel_formula(kernel: Kernel) -> list[str]:
    """K(x, z) with the kernel's own numbers, then a line for each kernel that it had to name."""
    named: list[str] = []
    return [LEFT_SIDE + _expression(kernel, named), *reversed(named)]


def _expression(kernel: Kernel, named: list[str]) -> str:
    def factor(part: Kernel) -> str:
        latex = _expression(part, named)
        is_loose = isinstance(part, kernels.Sum | kernels.Linear | kernels.Scale | kernels.Constant)
        return rf"\left({latex}\right)" if is_loose else latex

    match kernel:
        case kernels.Constant(value=value):
            return _number(value)
        case kernels.Sum(terms=terms):
            return " + ".join(_expression(term, named) for term in terms)
        case kernels.Product(terms=terms):
            return r"\,".join(map(factor, terms))
        case kernels.Scale(kernel=inner, factor=1):
            return _expression(inner, named)
        case kernels.Scale(kernel=inner, factor=c):
            return rf"{_number(c)}\, {DOT if isinstance(inner, kernels.Linear) else factor(inner)}"
        case kernels.Power(kernel=inner, degree=p):
            return rf"\left({_expression(inner, named)}\right)^{{{p}}}"
        case kernels.Exp(kernel=inner):
            return rf"\exp\!\left({_expression(inner, named)}\right)"
        case kernels.Normalize(kernel=inner):
            definition = _expression(inner, named)
            xz, xx, zz = (
                rf"K_{{{len(named) + 1}}}(\mathbf {u}, \mathbf {v})" for u, v in ("xz", "xx", "zz")
            )
            named.append(f"{xz} = {definition}")
            return rf"\frac{{{xz}}}{{\sqrt{{{xx}\, {zz}}}}}"
    return _usual(kernel)


def _usual(kernel: Kernel) -> str:
    # Only a γ that the data decide is left as a symbol.
    fields = kernel.model_dump()
    gamma = 0.5 / fields["sigma"] ** 2 if "sigma" in fields else fields.get("gamma")
    c = fields.get("coef0")
    return usual_formulas(
        gamma=r"\gamma\," if gamma is None else "" if gamma == 1 else rf"{_number(gamma)}\,",
        c=f" {'+' if c > 0 else '-'} {_number(abs(c))}" if c else "",
        p=str(fields.get("degree")),
    )[fields["type"]]


def _number(value: float) -> str:
    digits, _, power = f"{value:.6g}".partition("e")
    return rf"{digits} \times 10^{{{int(power)}}}" if power else digits
