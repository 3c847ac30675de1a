"""A small SVM solved on paper, as LaTeX."""

from svm_playground.teaching.worked.sections import Section, check_size, worked_solution

__all__ = ["Section", "check_size", "worked_solution"]
