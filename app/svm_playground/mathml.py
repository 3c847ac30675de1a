"""LaTeX to MathML, in a form that the page's content security policy lets through."""

import re
from functools import lru_cache

from math_core import LatexToMathML

_CONVERTER = LatexToMathML(fancy_error=False)
_STYLE_ATTRIBUTE = re.compile(r'(<\w+[^<>]*) style="')


@lru_cache(maxsize=1024)
def to_mathml(latex: str, block: bool = False) -> str:
    """One <math> element. Raises math_core.LatexError, which says what is wrong and where."""
    mathml = _CONVERTER.convert_with_local_state(latex, displaystyle=block)
    # The policy forbids style attributes, so static/css/math.css applies them instead.
    return _STYLE_ATTRIBUTE.sub(r'\1 data-style="', mathml)
