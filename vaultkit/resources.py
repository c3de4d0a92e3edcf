"""Where the files that ship with vaultkit are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds the templates inside the package; a checkout holds them beside it.
_HOME = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

RULEBOOKS = _PACKAGE / "rulebooks"
TEMPLATES = _HOME / "templates"
SAMPLE_VAULT = _HOME / "sample-vault"
