"""Import a file of labelled points."""

from typing import Annotated, Any

import numpy as np
from fastapi import Query, Request
from pydantic import Field

from svm_playground.data.importing import Choices, Imported, import_file
from svm_playground.data.importing.columns import Kind
from svm_playground.data.importing.table import Reading, Skipped
from svm_playground.messages import Message
from svm_playground.qp.budget import Budget
from svm_playground.spec import Reply, Rows, Table, Vector
from svm_playground.web.dependencies import Server
from svm_playground.web.routes import router_for

router = router_for("Data")

PREVIEW_ROWS = 6
PREVIEW_POINTS = 600
PREVIEW_SKIPPED = 1_000


def file_body(example: str) -> dict[str, Any]:
    """Describes, for /docs, a request whose body is a file."""
    content = {
        "text/plain": {"schema": {"type": "string"}, "example": example},
        "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
    }
    return {"requestBody": {"required": True, "content": content}}


_BODY = file_body("id,width,height,fruit\n1,7.1,7.3,apple\n2,6.0,9.2,pear\n3,7.6,7.5,apple\n")


class ColumnReply(Reply):
    name: str
    kind: Kind = Field(description="Only a `number` column is a feature by default.")
    cells: list[str] = Field(description="The first few, as they were understood.")


class Findings(Reply):
    reading: Reading
    columns: list[ColumnReply]
    label: int | None = Field(description="The class column's position.")
    features: list[int] = Field(description="The feature columns' positions.")
    feature_names: list[str]
    spreads: Vector = Field(description="Each feature's standard deviation.")
    classes: list[str]
    class_counts: list[int]
    positive: str | None
    negatives: list[str]
    notes: list[Message] = Field(description="Guesses that deserve a look.")


class ImportReply(Findings):
    points: Table
    labels: Rows
    class_names: list[str] = Field(description="Each row's class in the file.")
    skipped: list[Skipped] = Field(description="Each row left out; lines count from 1.")


class PreviewReply(Findings):
    problem: Message | None = Field(description="Why the import would be refused.")
    lines: list[int] = Field(description="The lines that the columns' `cells` come from.")
    point_count: int
    points: Table = Field(description="An even sample of the rows.")
    labels: Rows
    skipped_count: int
    skipped: list[Skipped] = Field(description=f"The first {PREVIEW_SKIPPED}.")


@router.post("/import", openapi_extra=_BODY)
async def import_points(
    request: Request, choices: Annotated[Choices, Query()], server: Server
) -> ImportReply:
    """Read CSV or other text, a workbook, LIBSVM, ARFF, .mat or a scene file, sent as the body."""
    content = await request.body()

    def work(budget: Budget) -> ImportReply:
        result = import_file(content, choices, server.limits, budget)
        if problem := result.problem:
            problem.where = ("query", *problem.where) if problem.where else ()
            raise problem
        return ImportReply(
            **_findings(result),
            points=result.points,
            labels=result.labels,
            class_names=result.class_names,
            skipped=result.skipped,
        )

    return await server.run(work)


@router.post("/import/preview", openapi_extra=_BODY)
async def preview_import(
    request: Request, choices: Annotated[Choices, Query()], server: Server
) -> PreviewReply:
    """What an import would give, in brief. A file that would be refused still shows its guesses."""
    content = await request.body()

    def work(budget: Budget) -> PreviewReply:
        result = import_file(content, choices, server.limits, budget)
        n = len(result.points)
        rows = np.linspace(0, n - 1, min(n, PREVIEW_POINTS)).astype(int)
        return PreviewReply(
            **_findings(result),
            problem=result.problem.message if result.problem else None,
            lines=result.table.lines[:PREVIEW_ROWS],
            point_count=n,
            points=result.points[rows],
            labels=result.labels[rows],
            skipped_count=len(result.table.skipped),
            skipped=result.skipped[:PREVIEW_SKIPPED],
        )

    return await server.run(work)


def _findings(result: Imported) -> dict[str, Any]:
    first_rows = range(len(result.table.lines[:PREVIEW_ROWS]))
    described = zip(result.names, result.kinds, result.table.columns, strict=False)
    return {
        "reading": result.reading,
        "columns": [
            ColumnReply(name=name, kind=kind, cells=[column.text(row)[:100] for row in first_rows])
            for name, kind, column in described
        ],
        "label": result.label,
        "features": result.features,
        "feature_names": result.feature_names,
        "spreads": result.spreads,
        "classes": list(result.class_counts),
        "class_counts": list(result.class_counts.values()),
        "positive": result.positive,
        "negatives": result.negatives,
        "notes": result.table.notes,
    }
