"""Everything that a result depends on, apart from the files themselves."""

import hashlib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pandas as pd

import analytics
from analytics.paths import DATA
from analytics.sources.choices import Choices


@cache
def program_version() -> str:
    """A digest of the detector, its model, the catalogue and the readers: a version number would miss a change."""
    package = Path(analytics.__file__).parent
    folders = (package / name for name in ("detection", "sources", "files", "names"))
    code = [path for folder in folders for path in sorted(folder.rglob("*.py")) if path.parent.name != "training"]
    data = [DATA / "agencies.csv", *sorted(path for path in (DATA / "detection").rglob("*") if path.is_file())]
    return digest(*(path.read_bytes().replace(b"\r\n", b"\n").hex() for path in (*code, *data)))


def digest(*parts: object) -> str:
    return hashlib.sha256("\n".join(map(str, parts)).encode(errors="backslashreplace")).hexdigest()[:24]


@dataclass(frozen=True)
class Settings:
    """Equal settings give equal results."""

    key: str
    # What a cluster's workers must have installed.
    version: str | None = field(compare=False)
    choices: Choices = field(compare=False)
    agencies: pd.DataFrame | None = field(compare=False)
    advertisements: bool = field(compare=False)

    @classmethod
    def of(cls, choices: Choices, agencies: pd.DataFrame | None, advertisements: bool, cluster: bool) -> "Settings":
        added = "" if agencies is None else agencies.to_csv()
        version = program_version()
        return cls(
            digest(version, choices, added, advertisements),
            version if cluster else None,
            choices,
            agencies,
            advertisements,
        )
