"""What a lesson file and its translations may hold. Words become HTML as they are read."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, PositiveInt, StrictBool, model_validator

from svm_playground.spec import Spec, invalid
from svm_playground.teaching.lessons.goals import Condition
from svm_playground.teaching.lessons.prose import paragraphs, phrase
from svm_playground.teaching.lessons.staging import Control

Paragraphs = Annotated[str, AfterValidator(paragraphs)]
Phrase = Annotated[str, AfterValidator(phrase)]
Title = Annotated[str, Field(min_length=1)]
LANGUAGE = r"[a-z]{2,3}(?:-[A-Za-z0-9]+)?"


class StepWords(Spec):
    title: Title
    text: Paragraphs
    task: Phrase = ""
    choices: list[Phrase] = Field(default=[])
    hint: Phrase = ""
    explanation: Paragraphs = ""


class StepFile(StepWords):
    scene: dict[str, Any] = Field(default={})
    controls: list[Control] = Field(default=[])
    mark: list[PositiveInt] = Field(default=[])
    pin: StrictBool = False
    goal: list[Condition] = Field(default=[], max_length=20)
    answer: PositiveInt | None = None
    reveal: dict[str, Any] = Field(default={})

    @model_validator(mode="after")
    def _task_is_whole(self) -> Self:
        if bool(self.task) != (bool(self.goal) + bool(self.choices)):
            raise invalid("lesson_task")
        if (self.choices or self.answer) and not 1 <= (self.answer or 0) <= len(self.choices):
            raise invalid("lesson_answer", count=len(self.choices))
        return self


class _Heading(Spec):
    version: Literal[1]
    title: Title
    summary: str = ""


class Translation(_Heading):
    step: list[StepWords]


class LessonFile(_Heading):
    language: str = Field(default="en", pattern=f"^{LANGUAGE}$")
    scene: dict[str, Any] = Field(default={})
    step: list[StepFile] = Field(min_length=1)
