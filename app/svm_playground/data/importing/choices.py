"""What the user may say instead of leaving it to a guess."""

from typing import Literal

from pydantic import Field

from svm_playground.spec import Spec

Encoding = Literal["utf-8", "utf-16", "utf-16-le", "utf-32", "cp1252", "cp1256", "cp1251"]
Delimiter = Literal["\t", ";", "|", ",", "،", " "]
DecimalMark = Literal[".", ","]


class Choices(Spec):
    """How to read a file. Whatever is left out is guessed."""

    filename: str = Field(default="", description="A hint only: the content decides the format.")
    encoding: Encoding | None = None
    sheet: str | None = Field(
        default=None, description="A workbook's sheet, or a .mat file's `X, y`."
    )
    delimiter: Delimiter | None = Field(
        default=None, description="A space means any run of blanks."
    )
    decimal: DecimalMark | None = None
    header: int | None = Field(
        default=None,
        ge=0,
        description="The line that names the columns, counted from 1; 0 for none.",
    )
    label: str | None = Field(
        default=None, description="The class column: its position from 0, or name."
    )
    features: list[str] = Field(
        default=[],
        description="The feature columns, by position or name; repeated or comma-separated.",
    )
    positive: str | None = Field(default=None, description="The class that becomes +1.")
    negative: str | None = Field(
        default=None,
        description="The class that becomes −1, or several, comma-separated; rows of any other "
        "are skipped. By default, all the rest.",
    )
    training: list[str] = Field(
        default=[],
        description="For a test file: the training file's `feature_names`, repeated. "
        "The columns are matched to them, and a class may be absent.",
    )
