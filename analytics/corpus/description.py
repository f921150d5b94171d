"""What `corpus.json` says about a corpus."""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from analytics.errors import CorpusError

FORMAT_VERSION = 2
MANIFEST, WORKSPACE = "corpus.json", "workspace"
TABLES_FOLDERS = "tables-" + "[0-9a-f]" * 12
# Credits that Wire Atlas gives by itself. They belong to the rows, where any other belongs to the user.
STUDY_CREDIT = "Marxen 2023 (doi:10.5281/zenodo.8333933) and the impresso project"
_ALTERED_STUDY = f"{STUDY_CREDIT}, with later changes"
FRONT_PAGES = "front pages only"
DETECTED_CREDIT = "Credits detected by Wire Atlas"


@dataclass(frozen=True)
class Source:
    """A file that a corpus was made from."""

    name: str
    sha256: str


@dataclass(frozen=True)
class Description:
    """What the maker of a corpus says about it."""

    title: str
    credit: str = ""
    sources: tuple[Source, ...] = ()
    simulated: bool = False

    def altered(self) -> "Description":
        """Once its rows have changed, the study's corpus is no longer the study's."""
        return replace(self, credit=_ALTERED_STUDY) if self.credit == STUDY_CREDIT else self


@dataclass(frozen=True)
class Manifest:
    """A description, and what was found when the tables were written."""

    description: Description
    time_step: str
    checksum: str
    tables_folder: str
    table_bytes: dict[str, int] = field(hash=False)
    # The tables that annotators added, beyond those of the schema.
    annotations: tuple[str, ...] = ()
    format_version: int = FORMAT_VERSION
    # If the corpus once was the study's, its checksum then.
    study_checksum: str = ""

    def after(self, earlier: "Manifest") -> "Manifest":
        """The study's corpus is the study's again when what was added to it has been removed."""
        about = self.description
        study = earlier.checksum if earlier.description.credit == STUDY_CREDIT else earlier.study_checksum
        if self.checksum == study and about.credit == _ALTERED_STUDY:
            about = replace(about, credit=STUDY_CREDIT)
        return replace(self, description=about, study_checksum=study)

    def to_json(self) -> str:
        fields = asdict(self)
        flat = {"format_version": fields.pop("format_version"), **fields.pop("description"), **fields}
        return json.dumps(flat, indent=2, ensure_ascii=False)


def damaged(name: str, cause: str) -> CorpusError:
    return CorpusError(f"The corpus “{name}” is damaged: {cause}. Remove it, then load or import it again.")


def read_description(stored: dict[str, Any], name: str) -> Description:
    """From the fields of a `corpus.json`; a KeyError or TypeError means that it is not one."""
    if stored["format_version"] > FORMAT_VERSION:
        raise CorpusError(
            f"The corpus “{name}” was saved by a newer Wire Atlas "
            f"(format {stored['format_version']}). Update Wire Atlas to open it."
        )
    sources = tuple(Source(str(source["name"]), str(source["sha256"])) for source in stored["sources"])
    return Description(str(stored["title"]), str(stored["credit"]), sources, bool(stored["simulated"]))


def read_manifest(folder: Path, content: str | None = None) -> Manifest:
    """The corpus's own, or the one with this content."""
    try:
        stored = json.loads(content or (folder / MANIFEST).read_bytes())
        return Manifest(
            read_description(stored, folder.name),
            str(stored["time_step"]),
            str(stored["checksum"]),
            Path(stored["tables_folder"]).name,
            dict(stored["table_bytes"]),
            tuple(stored.get("annotations", ())),
            stored["format_version"],
            str(stored.get("study_checksum", "")),
        )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(folder.name, f"its {MANIFEST} cannot be read") from error
