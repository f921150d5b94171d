"""Bring a corpus of an earlier format up to date. It is rebuilt like any new version, so a kill cannot spoil it."""

from pathlib import Path

import pyarrow as pa

from analytics.corpus.database import literal
from analytics.corpus.description import Manifest
from analytics.corpus.progress import unreported
from analytics.corpus.reading import Corpus
from analytics.corpus.schema import SOURCE_FILE
from analytics.corpus.writing import write_version

_KEY = "newspaper, language, year, month, agency"
# Format 1 kept only the sum of the mentions and of the counts that were given beside them.
_OTHER_COUNTS = f"""(
    SELECT {_KEY}, sum(n)::BIGINT AS mentions
    FROM (SELECT {_KEY}, mentions AS n FROM counts UNION ALL SELECT {_KEY}, -1 FROM mentions)
    GROUP BY ALL HAVING sum(n) > 0 OR count(*) = 1)"""


def migrate(folder: Path, manifest: Manifest, into: Path) -> None:
    """From format 1, which has no text, and tells a row's file only if the corpus had just one."""
    old, sources = Corpus(folder, manifest), manifest.description.sources
    source = literal(sources[0].name) if len(sources) == 1 else "NULL"
    rows: dict[str, str] = {
        name: name for name in ("mentions", "counts", "coverage", "newspapers", "agencies") if name in old.tables
    }
    if old.has_mentions:
        rows["counts"] = "(FROM counts LIMIT 0)" if old.has_articles else _OTHER_COUNTS
    given: dict[str, pa.RecordBatchReader] = {
        name: old.batches(f"SELECT *, {source} AS {SOURCE_FILE} FROM {table}") for name, table in rows.items()
    }
    write_version(into, manifest.description, given, unreported)
