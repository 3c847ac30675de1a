"""From a user's file to labelled points.

bytes → `formats` → a `Table` → `columns` picks the class and the features → `classes` picks sides.
"""

from svm_playground.data.importing.choices import Choices
from svm_playground.data.importing.imported import Imported, import_file

__all__ = ["Choices", "Imported", "import_file"]
