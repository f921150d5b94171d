"""Where the product's own files and the user's corpora live."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).parent
# A wheel carries the app and its data inside the package; a checkout keeps them beside it.
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
DATA = ROOT / "data"


def home() -> Path:
    """The folder that holds one subfolder per corpus."""
    chosen = os.environ.get("WIREATLAS_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("wireatlas", appauthor=False)
