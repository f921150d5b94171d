"""The columns of the tables that a source hands over. A column that a source lacks is stored empty."""

import pyarrow as pa

TEXT, INTEGER, COUNT = "VARCHAR", "INTEGER", "BIGINT"
# The name of one of the corpus's sources or, where that is a folder, of a file in it.
SOURCE_FILE = "source_file"

SIGNS, CITED, PICTURE = ROLES = ("signs", "cited", "picture")

COLUMNS: dict[str, dict[str, str]] = {
    "mentions": {
        "newspaper": TEXT,
        "language": TEXT,
        # Three columns, not a date: "1940" must never turn into 1 January.
        "year": INTEGER,
        "month": INTEGER,
        "day": INTEGER,
        "agency": TEXT,
        "article_id": TEXT,
        "surface": TEXT,
        "start": INTEGER,
        "end": INTEGER,
        "context": TEXT,
        "confidence": "DOUBLE",
        # One of `ROLES`, where the text was read.
        "role": TEXT,
        "article_key": TEXT,
        SOURCE_FILE: TEXT,
    },
    "articles": {
        "newspaper": TEXT,
        "language": TEXT,
        "year": INTEGER,
        "month": INTEGER,
        "day": INTEGER,
        # The source's own id, which two articles may share; without one, the file and the row.
        "article_id": TEXT,
        # Tells articles apart. It follows from the article alone, so it is the same after a rebuild.
        "article_key": TEXT,
        "edition": TEXT,
        # `article`, `advertisement`, or `remainder` for text that belongs to neither.
        "kind": TEXT,
        "words": INTEGER,
        "text": TEXT,
        SOURCE_FILE: TEXT,
    },
    "counts": {
        "newspaper": TEXT,
        "language": TEXT,
        "year": INTEGER,
        "month": INTEGER,
        "agency": TEXT,
        "mentions": COUNT,
        SOURCE_FILE: TEXT,
    },
    "coverage": {
        "newspaper": TEXT,
        "year": INTEGER,
        "month": INTEGER,
        "issues": COUNT,
        "items": COUNT,
        "words": COUNT,
        # Items whose text was not available; they are not part of `items`.
        "withheld": COUNT,
        SOURCE_FILE: TEXT,
    },
    "newspapers": {
        "newspaper": TEXT,
        "title": TEXT,
        "country": TEXT,
        "language": TEXT,
        # A library catalogue's years, used only to reproduce the study's density.
        "listed_from": INTEGER,
        "listed_to": INTEGER,
    },
    "agencies": {
        "agency": TEXT,
        "name": TEXT,
        "country": TEXT,
        "wikidata": TEXT,
        "founded": INTEGER,
        "closed": INTEGER,
        "plausible_from": INTEGER,
        "plausible_to": INTEGER,
        "successor": TEXT,
        "colour": TEXT,
        "spellings": TEXT,
        "note": TEXT,
    },
}

# What a corpus keeps in order to grow: its files, their spellings, and before a table's name its uncounted rows.
# No number depends on these tables.
FILES, NAMINGS, ASIDE = "source_files", "source_namings", "aside_"
MOST_NEWSPAPERS, MOST_AGENCIES = 20_000, 5_000

UNKNOWN = "unknown"
# SQL for a row with a `year` that is joined to its agency.
PLAUSIBLE = "year BETWEEN coalesce(plausible_from, year) AND coalesce(plausible_to, year)"


def is_record(table: str) -> bool:
    return table in (FILES, NAMINGS) or table.startswith(ASIDE)


def counted_language(has_coverage: bool, row: str) -> str:
    """SQL for the language under which a row counts, when it is joined to its newspaper `n`.

    Coverage has no language, so a rate is only right if mentions follow their newspaper's.
    """
    return "n.language" if has_coverage else f"coalesce({row}.language, n.language)"


def arrow_schema(table: str) -> pa.Schema:
    types = {TEXT: pa.string(), INTEGER: pa.int32(), COUNT: pa.int64(), "DOUBLE": pa.float64()}
    return pa.schema({column: types[kind] for column, kind in COLUMNS[table].items()})
