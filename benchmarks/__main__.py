"""`make bench`, or `make bench ONLY="pandas clicks"`. Prints Markdown tables."""

import os
import platform
import shutil
import sys
from pathlib import Path
from pkgutil import resolve_name

from analytics.paths import home

PARTS = {
    "pandas": "library:against_pandas",
    "library": "library:every_analysis",
    "commands": "commands:commands",
    "import": "commands:importing",
    "detection": "commands:detection",
    "formats": "formats:formats",
    "limits": "limits:limits",
    "passim": "reprints:against_passim",
    "building": "text:building",
    "text": "text:text",
    "handouts": "text:handouts",
    "search": "search:search",
    "clicks": "clicks:clicks",
    "start": "clicks:start",
    "seminar": "seminar:seminar",
}

if __name__ == "__main__":
    # The large corpora are kept between runs, apart from the user's own.
    own, scratch = home(), Path(os.environ.get("WIREATLAS_BENCH", "build/bench")).absolute()
    for real in "impresso", "us-1916":
        if (own / real).is_dir() and not (scratch / real).is_dir():
            shutil.copytree(own / real, scratch / real)
    os.environ["WIREATLAS_HOME"] = str(scratch)
    print(f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}, Python {platform.python_version()}")
    for part in sys.argv[1:] or PARTS:
        resolve_name(f"benchmarks.{PARTS[part]}")()
