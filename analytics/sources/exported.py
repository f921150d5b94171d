"""A corpus as a ZIP of CSV files, which opens in a spreadsheet and imports back unchanged."""

import codecs
import hashlib
import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import PurePosixPath
from typing import IO

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from analytics.corpus import Corpus, Description, write_corpus
from analytics.corpus.database import connect, literal
from analytics.corpus.description import FORMAT_VERSION, MANIFEST, damaged, read_description, read_manifest
from analytics.corpus.schema import COLUMNS, arrow_schema
from analytics.corpus.store import corpus_folder
from analytics.corpus.tables import Progress
from analytics.errors import SourceError
from analytics.files.archives import LONGEST_ROW, InputFile
from analytics.files.delimited import stream_csv
from analytics.files.spreadsheets import SIMULATED

_KEY = "newspaper, language, year, month, agency"
# Only the counts that no mention accounts for, since an import adds the two.
_OTHER_COUNTS = f"""
    SELECT {_KEY}, sum(n)::BIGINT AS mentions
    FROM (SELECT {_KEY}, mentions AS n FROM counts UNION ALL SELECT {_KEY}, -1 FROM mentions)
    GROUP BY ALL HAVING sum(n) > 0 OR count(*) = 1"""
# An apostrophe keeps a spreadsheet from running a cell; text that already has some gets one more.
_FORMULA = r"'*[=+\-@\t\r]"
_BATCH_ROWS = 100_000


def export_corpus(corpus: Corpus, out: IO[bytes], progress: Progress = lambda fraction, step: None) -> None:
    folder = corpus_folder(corpus.name)
    manifest = read_manifest(folder)
    about = {"format_version": FORMAT_VERSION, **asdict(manifest.description), "files": (files := {})}
    try:
        with (
            connect(memory_limit="1200MB", temp_directory="") as db,
            zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            names = [name for name in COLUMNS if name in manifest.table_bytes]
            for name in names:
                path = literal(folder / manifest.tables_folder / f"{name}.parquet")
                db.execute(f"CREATE VIEW {name} AS FROM read_parquet({path}, hive_partitioning = false)")
            for name in names:
                rows = name
                if name == "counts" and "mentions" in names:
                    if "combinations" in manifest.table_bytes:
                        continue
                    rows = f"({_OTHER_COUNTS})"
                if total := db.execute(f"SELECT count(*) FROM {rows}").fetchall()[0][0]:
                    columns = ", ".join(f'"{column}"' for column in COLUMNS[name])
                    label = f", '{SIMULATED}' AS data" if manifest.description.simulated else ""
                    batches = db.sql(f"SELECT {columns}{label} FROM {rows}").to_arrow_reader(_BATCH_ROWS)
                    files[f"{name}.csv"] = _write_csv(archive, f"{name}.csv", batches, total, progress)
            archive.writestr(MANIFEST, json.dumps(about, indent=2, ensure_ascii=False))
    except duckdb.Error as error:
        raise damaged(corpus.name, "one of its tables is missing or cannot be read") from error


def _write_csv(
    archive: zipfile.ZipFile, name: str, batches: pa.RecordBatchReader, total: int, progress: Progress
) -> str:
    """Return the file's SHA-256."""
    digest, done = hashlib.sha256(), 0
    with archive.open(name, "w", force_zip64=True) as member:
        for batch in batches:
            progress(done / total, f"Writing {name}")
            text = io.BytesIO()
            text.write(b"" if done else codecs.BOM_UTF8)
            options = pyarrow.csv.WriteOptions(include_header=not done)
            pyarrow.csv.write_csv(_replaced(batch, f"^({_FORMULA})", r"'\1"), text, options)
            digest.update(text.getbuffer())
            member.write(text.getbuffer())
            done += len(batch)
    return digest.hexdigest()


def _replaced(batch: pa.RecordBatch, pattern: str, replacement: str) -> pa.RecordBatch:
    def replaced(column: pa.Array) -> pa.Array:
        if pa.types.is_string(column.type) and pc.any(pc.match_substring_regex(column, pattern)).as_py():
            return pc.replace_substring_regex(column, pattern, replacement, max_replacements=1)
        return column

    return pa.record_batch(list(map(replaced, batch.columns)), batch.schema)


@dataclass
class ExportedCorpus:
    """An export among the files to import."""

    about: InputFile
    description: Description
    checksums: dict[str, str]
    tables: dict[str, InputFile]

    def is_intact(self, files: Sequence[InputFile]) -> bool:
        """True if these are its tables, all of them and as they were written."""
        if not 0 < len(files) == len(self.checksums) == len(self.tables):
            return False
        return all(self.checksums.get(f"{name}.csv") == file.sha256() for name, file in self.tables.items())

    def summary(self) -> str:
        return f"an unchanged export of “{self.description.title}”"

    def save(
        self, name: str, description: Description, *, replace: bool, progress: Progress = lambda fraction, step: None
    ) -> Corpus:
        tables = {
            kind: pa.RecordBatchReader.from_batches(arrow_schema(kind), _read_csv(kind, file, progress))
            for kind, file in self.tables.items()
        }
        whole = {kind: rows if kind == "mentions" else rows.read_all() for kind, rows in tables.items()}
        return write_corpus(name, description, **whole, replace=replace, progress=progress)


def _read_csv(kind: str, file: InputFile, progress: Progress) -> Iterator[pa.RecordBatch]:
    schema = arrow_schema(kind)
    types = pyarrow.csv.ConvertOptions(
        column_types=schema,
        include_columns=schema.names,
        null_values=[""],
        strings_can_be_null=True,
        quoted_strings_can_be_null=False,
    )
    reading = pyarrow.csv.ReadOptions(block_size=2 * LONGEST_ROW, use_threads=False)
    try:
        with file.open() as stream:
            for batch in stream_csv(stream, reading, pyarrow.csv.ParseOptions(newlines_in_values=True), types):
                if kind == "mentions":
                    progress(0.4 * stream.fraction(), "Saving mentions")
                yield _replaced(batch, f"^'({_FORMULA})", r"\1")
    except pa.ArrowException as error:
        raise SourceError(f"{file.name} is not a table that Wire Atlas exported.") from error


def find_export(files: Sequence[InputFile]) -> ExportedCorpus | None:
    by_name = {PurePosixPath(file.name).name: file for file in files}
    if MANIFEST not in by_name:
        return None
    about = by_name[MANIFEST]
    try:
        stored = json.loads(about.head(50 * LONGEST_ROW))
        description = read_description(stored, about.packed_in or about.name)
        tables = {name: by_name[f"{name}.csv"] for name in COLUMNS if f"{name}.csv" in by_name}
        return ExportedCorpus(about, description, dict(stored["files"]), tables)
    except (ValueError, KeyError, TypeError):
        return None
