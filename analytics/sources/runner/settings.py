"""Everything that a result depends on, apart from the files themselves."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import analytics
from analytics.paths import DATA
from analytics.sources.choices import Choices
from analytics.sources.runner.annotators import Annotator


@cache
def program_version() -> str:
    """A digest of the annotators, their models, the catalogue and the readers: a version number would miss a change."""
    package = Path(analytics.__file__).parent
    folders = (package / name for name in ("detection", "sources", "files", "names", "reading"))
    code = [path for folder in folders for path in sorted(folder.rglob("*.py")) if path.parent.name != "training"]
    models = (path for name in ("detection", "places", "topics") for path in (DATA / name).rglob("*"))
    data = [DATA / "agencies.csv", *sorted(path for path in models if path.is_file())]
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
    annotators: Sequence[Annotator] = field(compare=False)
    advertisements: bool = field(compare=False)
    keep_text: bool = field(compare=False)
    # The title and country of newspapers, by their folded names, for annotators to go by.
    newspapers: Mapping[str, tuple[str, str]] = field(compare=False)

    @classmethod
    def of(
        cls,
        choices: Choices,
        annotators: Sequence[Annotator],
        *,
        advertisements: bool,
        keep_text: bool,
        cluster: bool,
        newspapers: Mapping[str, tuple[str, str]] | None = None,
    ) -> "Settings":
        version, described = program_version(), [(one.table, one.columns, one.version) for one in annotators]
        key = digest(version, choices, described, advertisements, keep_text, sorted((newspapers or {}).items()))
        return cls(key, version if cluster else None, choices, annotators, advertisements, keep_text, newspapers or {})
