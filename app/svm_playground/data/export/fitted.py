"""What every export starts from, and the templates that it is poured into."""

import re
from dataclasses import dataclass, field
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from svm_playground.assets import TEMPLATES
from svm_playground.data.numerals import exact
from svm_playground.svm.result import FitResult
from svm_playground.svm.training import TrainingSet

# Control characters, line breaks, the marks that reorder text, and what XML or UTF-8 cannot hold.
_NOT_TEXT = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+")

_ENVIRONMENT = Environment(
    loader=FileSystemLoader(TEMPLATES / "export"),
    autoescape=select_autoescape(["svg.jinja"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


@dataclass(frozen=True)
class Fitted:
    training: TrainingSet
    result: FitResult
    feature_names: list[str] | None = None
    class_names: dict[int, str] = field(default_factory=dict)

    @property
    def columns(self) -> list[str]:
        numbered = [f"x{column + 1}" for column in range(self.training.raw.shape[1])]
        return list(map(one_line, self.feature_names or numbered))

    @property
    def classes(self) -> dict[int, str]:
        return {label: one_line(name) for label, name in self.class_names.items()}


def one_line(text: str) -> str:
    """A user's name for something, unable to end the comment, cell or element that holds it."""
    return _NOT_TEXT.sub(" ", text).strip()


def render(template: str, /, **values: Any) -> str:
    return _ENVIRONMENT.get_template(f"{template}.jinja").render(exact=exact, **values)
