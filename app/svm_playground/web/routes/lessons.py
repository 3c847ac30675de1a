"""Guided lessons, and the checking of their tasks."""

from typing import Annotated

from fastapi import Body, Query
from pydantic import Field

from svm_playground.data.scene import Scene
from svm_playground.qp.budget import Budget
from svm_playground.spec import Reply, Spec
from svm_playground.teaching.lessons.goals import Condition, is_met
from svm_playground.teaching.lessons.quantities import Quantity, Reading, Value
from svm_playground.teaching.lessons.shown import Lessons
from svm_playground.web.dependencies import Server
from svm_playground.web.routes import router_for
from svm_playground.web.schemas import XOR, check_kernel

router = router_for("Lessons")

EXAMPLE = {"scene": XOR, "goal": ["support == 4"], "quantities": ["margin", "alpha[1]"]}


class CheckRequest(Spec):
    scene: Scene
    goal: list[Condition] = Field(default=[], max_length=20)
    quantities: list[Quantity] = Field(default=[], max_length=100)


class Check(Reply):
    met: bool = Field(description="Whether there is a goal, and all its conditions hold.")
    values: dict[str, Value] = Field(description="Null where the scene has no such thing.")


@router.get("/lessons")
async def lessons(server: Server, lang: Annotated[str, Query(max_length=20)] = "en") -> Lessons:
    """Every lesson, in `lang` if it is written in it and otherwise in its own language."""

    def work(_: Budget) -> Lessons:
        # Imported here, so that the server starts without waiting for Markdown.
        from svm_playground.teaching.lessons.library import read_lessons

        return read_lessons(lang, server.settings.lessons, server.limits)

    return await server.run(work)


@router.post("/lessons/check")
async def check(body: Annotated[CheckRequest, Body(examples=[EXAMPLE])], server: Server) -> Check:
    """Fit a scene, and say whether it meets a goal and what some quantities are."""
    body.scene.check_size(server.limits)
    check_kernel(server.limits, body.scene.kernel)

    def work(budget: Budget) -> Check:
        reading = Reading(body.scene, server.limits, budget)
        values = {name: reading.value(name) for name in body.quantities}
        return Check(met=is_met(body.goal, reading), values=values)

    return await server.run(work)
