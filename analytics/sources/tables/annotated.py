"""impresso's entity files, its manifests and labelled HIPE TSV, each laid out as a table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from analytics.errors import SourceError
from analytics.files.archives import InputFile
from analytics.files.passages import context_of
from analytics.files.records import NOT_JSON, json_records
from analytics.files.sheet import Advance, Sheet, TextRow, in_batches
from analytics.files.workbooks import cell_text
from analytics.names import AUTHOR, OTHER_NAME, AgencyNames, is_author
from analytics.sources.hipe import AGENCY_LABEL, read_hipe

_ENTITY_FIELDS = ("article_id", "agency", "surface", "start", "end", "confidence")
_HIPE_FIELDS = ("article_id", "agency", "surface", "start", "end", "newspaper", "date", "language", "context")
_MANIFEST_FIELDS = ("newspaper", "year", "issues", "items", "words")


def _sheet(file: InputFile, fields: Sequence[str], lines: Callable[[Advance], Iterable[TextRow]]) -> Sheet:
    return Sheet(file.name, tuple(fields), [], lambda wanted, advance: in_batches(lines(advance), fields))


def _agency(label: str, *clues: str) -> tuple[str, str | None]:
    """The agency cell of a labelled name, and why it is no mention if it is none."""
    if not label.lower().startswith(AGENCY_LABEL):
        return label, AUTHOR if is_author(label) else OTHER_NAME
    if len(label) > len(AGENCY_LABEL):
        return label, None
    return next(filter(AgencyNames().known, clues), clues[-1]).replace("|", " ").strip() or label, None


def read_entities(file: InputFile) -> Sheet:
    """A row for each entity, numbered by its line."""

    def lines(advance: Advance) -> Iterator[TextRow]:
        for number, record in json_records(file, advance):
            entities = record.get("nes") if record else None
            if record is None or not isinstance(entities, list):
                yield number, [""] * len(_ENTITY_FIELDS), NOT_JSON if record is None else "no list of entities"
                continue
            for entity in entities:
                yield number, *_entity(cell_text(record.get("ci_id") or record.get("id")), entity)

    return _sheet(file, _ENTITY_FIELDS, lines)


def _entity(article_id: str, entity: Any) -> tuple[list[str], str | None]:
    keys = ("type", "wkd_id", "surface", "lOffset", "rOffset", "confidence_ner")
    label, wikidata, surface, *rest = (cell_text(entity.get(key)) if isinstance(entity, dict) else "" for key in keys)
    agency, fault = _agency(label, wikidata, surface)
    return [article_id, agency, surface, *rest], fault


def read_labelled(file: InputFile) -> Sheet:
    """A row for each labelled name, numbered in the file's order."""

    def lines(advance: Advance) -> Iterator[TextRow]:
        labelled = ((document, span) for document in read_hipe(file) for span in document.spans)
        for number, (document, span) in enumerate(labelled, 1):
            surface = document.text[span.start : span.end]
            context = context_of(document.text, span.start, span.end)
            agency, fault = _agency(span.label, surface)
            about = (document.newspaper, document.date, document.language)
            yield number, list(map(cell_text, (document.id, agency, surface, *span[:2], *about, context))), fault

    return _sheet(file, _HIPE_FIELDS, lines)


def read_manifest_coverage(file: InputFile) -> Sheet:
    """A row for each title and year."""
    from analytics.sources.impresso import read_coverage  # It brings NetworkX, which is slow to import.

    try:
        years = read_coverage(next(json_records(file))[1] or {})[list(_MANIFEST_FIELDS)]
    except (KeyError, TypeError, ValueError, IndexError, AttributeError) as error:
        raise SourceError(f"{file.name} is not an impresso manifest with figures for each title and year.") from error
    rows = [(n, list(map(cell_text, row)), None) for n, row in enumerate(years.itertuples(index=False), 1)]
    return _sheet(file, _MANIFEST_FIELDS, lambda advance: rows)
