"""See, teach and try a support vector machine."""

from svm_playground.messages import InputError
from svm_playground.svm.fit import fit
from svm_playground.svm.model import Model
from svm_playground.svm.result import FitResult

__all__ = ["FitResult", "InputError", "Model", "fit"]
