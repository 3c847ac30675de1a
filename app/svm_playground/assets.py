"""Where the page's files are: inside the package once installed, at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parents[1]

STATIC = _ROOT / "static"
TEMPLATES = _ROOT / "templates"
LOCALES = STATIC / "locales"
