"""Stratified k-fold cross-validation over a grid of C and γ.

Each fold is scored by a model that never saw it: its scaling, its default γ and its balanced
class weights are all learnt from the other folds. Held-out rows take no part at all.
"""

from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from svm_playground.arrays import Floats, Indices
from svm_playground.messages import InputError
from svm_playground.qp.budget import Budget
from svm_playground.spec import Positive, Reply, Rows, Spec
from svm_playground.svm.path import Experiment
from svm_playground.svm.result import Status
from svm_playground.svm.settings import Penalty
from svm_playground.svm.splits import shuffled_classes


class SearchGrid(Spec):
    """A list that is left out stands for the one value that a plain fit would use."""

    C: Annotated[list[Penalty], Field(min_length=1, fail_fast=True)] | None = None
    gamma: Annotated[list[Positive], Field(min_length=1, fail_fast=True)] | None = None

    @property
    def size(self) -> int:
        return len(self.C or [0]) * len(self.gamma or [0])


class BestCell(Reply):
    """The highest accuracy. A tie goes to the smoother model: the smaller C, then the smaller γ."""

    C: Penalty
    gamma: float | None = Field(description="Null when the grid has no γ.")
    accuracy: float


class CrossValidation(Reply):
    """Each table has a row for each C and a column for each γ."""

    accuracy: list[list[float | None]] = Field(
        description="The mean of the folds' correct rates; null unless every fit was `optimal`."
    )
    deviation: list[list[float | None]] = Field(description="Their standard deviation.")
    status: list[list[Status]] = Field(description="`optimal`, or that of a fit which was not.")
    best: BestCell | None
    fold: Rows = Field(description="Each row's fold; −1 for a row that takes no part.")


def stratified_folds(y: Floats, folds: int, seed: int) -> Indices:
    """Each row's fold. Rows are dealt out like cards, one shuffled class after the other."""
    classes = shuffled_classes(y, seed)
    if min(map(len, classes)) < 2:
        raise InputError("too_few_to_fold", ("labels",))
    if folds > len(y):
        raise InputError("too_many_folds", ("folds",), folds=folds, count=len(y))
    fold = np.empty(len(y), dtype=np.intp)
    fold[np.concatenate(classes)] = np.arange(len(y)) % folds
    return fold


def cross_validate(
    experiment: Experiment, grid: SearchGrid, folds: int, seed: int, budget: Budget
) -> CrossValidation:
    settings = experiment.settings
    penalties = grid.C or [settings.C]
    kernels = list(map(experiment.kernel_with, grid.gamma or [])) or [settings.kernel]
    whole = experiment.prepare(C=1)
    rows = whole.rows
    fold = np.full(len(whole.y), -1, dtype=np.intp)
    fold[rows] = stratified_folds(whole.y[rows], folds, seed)
    weight = 1.0 if experiment.sample_weight is None else experiment.sample_weight

    rates = np.full((len(penalties), len(kernels), folds), np.nan)
    status = np.full(rates.shape[:2], "optimal", dtype=object)
    for k in range(folds):
        # A row of weight 0 takes no part in a fit, but is classified by it.
        others = replace(experiment, sample_weight=np.where(fold == k, 0.0, weight))
        for column, kernel in enumerate(kernels):
            # A cell that one fold could not certify gets no score, so it is not tried again.
            alive = (status[:, column] == "optimal").nonzero()[0]
            for place, result in others.along_C(kernel, [penalties[i] for i in alive], budget):
                status[alive[place], column] = result.status
                if result.status == "optimal" and result.role is not None:
                    is_right = result.role[fold == k] != "misclassified"
                    rates[alive[place], column, k] = is_right.mean()

    accuracy = rates.mean(axis=2)
    return CrossValidation(
        accuracy=_with_nulls(accuracy),
        deviation=_with_nulls(rates.std(axis=2)),
        status=status.tolist(),
        best=_best(accuracy, penalties, grid.gamma),
        fold=fold,
    )


def _best(
    accuracy: Floats, penalties: list[Penalty], gammas: list[float] | None
) -> BestCell | None:
    cells = [
        BestCell(C=penalties[row], gamma=gammas[column] if gammas else None, accuracy=rate)
        for (row, column), rate in np.ndenumerate(accuracy)
        if not np.isnan(rate)
    ]
    # Rounded, so that the order in which the folds' rates were added cannot break a tie.
    return min(
        cells, key=lambda cell: (-round(cell.accuracy, 12), float(cell.C), cell.gamma), default=None
    )


def _with_nulls(table: Floats) -> list[list[float | None]]:
    return [[None if np.isnan(value) else value for value in row] for row in table.tolist()]
