"""The user's corrections of names, which a corpus remembers in its workspace."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from analytics.corpus.workspace import Workspace
from analytics.errors import CorpusError
from analytics.names import fold

_DOCUMENT = "name-corrections"


@dataclass(frozen=True)
class Corrections:
    """A name as written, to the one that is meant."""

    agency_names: Mapping[str, str] = field(default_factory=dict)
    newspaper_names: Mapping[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.agency_names or self.newspaper_names)

    def __or__(self, later: "Corrections") -> "Corrections":
        return Corrections(
            {**_others(self.agency_names, later.agency_names), **later.agency_names},
            {**_others(self.newspaper_names, later.newspaper_names), **later.newspaper_names},
        )

    def about_other_names(self, other: "Corrections") -> "Corrections":
        return Corrections(
            _others(self.agency_names, other.agency_names), _others(self.newspaper_names, other.newspaper_names)
        )

    def newer_than(self, earlier: "Corrections") -> "Corrections":
        return Corrections(
            dict(self.agency_names.items() - earlier.agency_names.items()),
            dict(self.newspaper_names.items() - earlier.newspaper_names.items()),
        )


def _others(names: Mapping[str, str], but: Mapping[str, str]) -> dict[str, str]:
    taken = set(map(fold, but))
    return {written: meant for written, meant in names.items() if fold(written) not in taken}


def remembered_corrections(corpus: str) -> Corrections:
    try:
        stored = Workspace(corpus).read(_DOCUMENT, {})
        return Corrections(**{kind: {str(a): str(b) for a, b in names.items()} for kind, names in stored.items()})
    except (TypeError, AttributeError) as error:
        raise CorpusError(f"{_DOCUMENT}.json in the workspace of “{corpus}” cannot be read. Remove it.") from error


def remember(corpus: str, corrections: Corrections) -> None:
    if corrections != remembered_corrections(corpus):
        Workspace(corpus).update(_DOCUMENT, lambda earlier: asdict(corrections))
