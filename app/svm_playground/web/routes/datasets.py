"""The built-in data sets."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel, ConfigDict, Field

from svm_playground.data.datasets import DATASETS, MAX_SEED, DatasetName
from svm_playground.limits import Limits

router = APIRouter(tags=["data sets"])

THUMBNAIL_POINTS = 160


class Points(BaseModel):
    points: list[list[float]]
    labels: list[Literal[-1, 1]]


class DatasetEntry(Points):
    """A data set's defaults and the settings that suit it; the points are for a thumbnail."""

    name: DatasetName
    n: int
    noise: float
    fixed: bool = Field(description="True when `n`, `noise` and `seed` have no effect.")
    kernel: dict[str, str | float]
    C: float | Literal["inf"]
    standardize: bool


class DatasetList(BaseModel):
    datasets: list[DatasetEntry]


class SampleQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    n: int | None = Field(None, ge=2, description="By default, the set's own.")
    noise: float | None = Field(None, ge=0, le=1, description="By default, the set's own.")
    seed: int = Field(0, ge=0, le=MAX_SEED)


class SampleResponse(Points):
    feature_names: list[str] | None
    class_names: dict[Literal["-1", "1"], str] | None


@router.get("/datasets")
def list_datasets() -> DatasetList:
    """Every built-in data set."""
    entries = []
    for name, dataset in DATASETS.items():
        thumbnail = dataset.sample(min(dataset.n, THUMBNAIL_POINTS))
        entries.append(
            DatasetEntry(
                name=name,
                n=dataset.n,
                noise=dataset.noise,
                fixed=dataset.fixed,
                kernel=dataset.kernel,
                C=dataset.C,
                standardize=dataset.standardize,
                points=thumbnail.points[:, :2].tolist(),
                labels=thumbnail.labels.tolist(),
            )
        )
    return DatasetList(datasets=entries)


@router.get("/datasets/{name}")
def sample_dataset(
    name: Annotated[DatasetName, Path(examples=["moons"])], query: Annotated[SampleQuery, Query()]
) -> SampleResponse:
    """A data set's points. The same `n`, `noise` and `seed` give the same points in any release."""
    Limits().check("points", query.n or 0, ("n",))
    sample = DATASETS[name].sample(query.n, query.noise, query.seed)
    return SampleResponse(
        points=sample.points.tolist(),
        labels=sample.labels.tolist(),
        feature_names=sample.feature_names,
        class_names=sample.class_names,
    )
