"""A corpus as a ZIP of CSV files, which opens in a spreadsheet and imports back unchanged."""

import codecs
import hashlib
import io
import json
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq

from analytics.corpus import Corpus, Description, Workspace, open_stored
from analytics.corpus.corrections import Corrections
from analytics.corpus.description import FORMAT_VERSION, MANIFEST, WORKSPACE, read_description
from analytics.corpus.destination import Destination, Stored, store
from analytics.corpus.progress import Progress, portion, unreported
from analytics.corpus.schema import COLUMNS, arrow_schema
from analytics.corpus.sharing import is_text_shared, without_consent
from analytics.corpus.workspace import DOCUMENT_NAME
from analytics.errors import SourceError
from analytics.files.archives import LONGEST_ROW, InputFile
from analytics.files.delimited import stream_csv
from analytics.files.spreadsheets import SIMULATED
from analytics.sources.annotating import ANNOTATORS, annotate_articles, complete_annotations, known_newspapers

# An apostrophe keeps a spreadsheet from running a cell; text that already has some gets one more.
_FORMULA = r"'*[=+\-@\t\r]"
# A text can be longer than a spreadsheet's cell, so articles and their annotations are Parquet.
_AS_CSV = [name for name in COLUMNS if name != "articles"]
_TABLE_FILE = re.compile(r"[a-z_]+\.(csv|parquet)")
_TEXT_ROWS = 256
_LARGE_TEXT = 3_000_000


def export_corpus(
    corpus: Corpus, out: IO[bytes], progress: Progress = unreported, *, for_visitor: bool = False
) -> None:
    """A visitor gets neither the owner's work, nor annotations, nor the text unless the owner shares it."""
    corpus = corpus.original
    files: dict[str, str] = {}
    label = f", '{SIMULATED}' AS data" if corpus.description.simulated else ""
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, query in corpus.given_tables().items():
            if name not in _AS_CSV:
                if not for_visitor or (name == "articles" and is_text_shared(corpus.name)):
                    progress(0.0, f"Writing {name}.parquet")
                    # Annotations come back with every column that they have, so only their metadata is labelled.
                    rows = corpus.batches(f"SELECT *{label * (name in COLUMNS)} FROM ({query})", _TEXT_ROWS)
                    files[f"{name}.parquet"] = _write_parquet(archive, f"{name}.parquet", rows, simulated=bool(label))
            elif total := corpus.sql(f"SELECT count(*) AS n FROM ({query})")["n"].item():
                rows = corpus.batches(f"SELECT *{label} FROM ({query})")
                files[f"{name}.csv"] = _write_csv(archive, f"{name}.csv", rows, total, progress)
        about = {"format_version": FORMAT_VERSION, **asdict(corpus.description), "files": files}
        about[WORKSPACE] = {} if for_visitor else without_consent(Workspace(corpus.name).documents())
        archive.writestr(MANIFEST, json.dumps(about, indent=2, ensure_ascii=False))


def _write_parquet(archive: zipfile.ZipFile, name: str, batches: pa.RecordBatchReader, *, simulated: bool) -> str:
    """Return the file's SHA-256."""
    with tempfile.TemporaryFile() as aside, archive.open(name, "w", force_zip64=True) as member:
        with pq.ParquetWriter(aside, batches.schema) as writer:
            for batch in batches:
                writer.write(batch)
            if simulated:
                writer.add_key_value_metadata({"data": SIMULATED})
        aside.seek(0)
        shutil.copyfileobj(aside, member)
        aside.seek(0)
        return hashlib.file_digest(aside, "sha256").hexdigest()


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
    # By the names of their files.
    tables: dict[str, InputFile]
    workspace: dict[str, Any]

    def is_intact(self, files: Sequence[InputFile]) -> bool:
        """True if these are its tables, all of them and as they were written."""
        if not 0 < len(files) == len(self.checksums) == len(self.tables):
            return False
        return all(self.checksums[name] == file.sha256() for name, file in self.tables.items())

    @property
    def text_files(self) -> dict[str, InputFile]:
        """The articles and their annotations, by table."""
        return {name.removesuffix(".parquet"): file for name, file in self.tables.items() if name.endswith(".parquet")}

    def summary(self) -> str:
        return f"an unchanged export of “{self.description.title}”"

    def store(
        self,
        destination: Destination,
        description: Description,
        *,
        corrections: Corrections | None = None,
        progress: Progress = unreported,
        **edited: Any,
    ) -> Stored:
        """Store it with its text and its workspace; `edited` tables take the place of all its CSV files."""
        tables: dict[str, Any] = edited or {
            kind: pa.RecordBatchReader.from_batches(arrow_schema(kind), _read_csv(kind, file, progress))
            for kind in _AS_CSV
            if (file := self.tables.get(f"{kind}.csv"))
        }
        with ExitStack() as opened:
            text = {kind: _read_parquet(file, opened) for kind, file in self.text_files.items()}
            tables["articles"] = text.pop("articles", None)
            if destination.add and tables["articles"] is not None:
                text |= self._matching_annotations(destination, opened, progress)
            stored = store(
                destination,
                description.altered() if edited else description,
                corrections=corrections,
                annotations=text,
                progress=progress,
                **tables,
            )
        Workspace(destination.name).restore(without_consent(self.workspace))
        return stored

    def _matching_annotations(self, destination: Destination, opened: ExitStack, progress: Progress) -> dict[str, Any]:
        """Annotate whichever side lacks what the other has, so that no table covers only some of the articles."""
        destination.check()
        destination.check_kind(self.description.simulated)
        corpus, wanted = open_stored(destination.name), {one.table for one in ANNOTATORS}
        if self.description.simulated or not corpus.has_text or wanted & corpus.tables == wanted & set(self.text_files):
            return {}
        complete_annotations(corpus.name, ANNOTATORS, None, None, portion(progress, 0, 0))
        if wanted <= self.text_files.keys():
            return {}
        listed = self.tables.get("newspapers.csv")
        own = pa.Table.from_batches(_read_csv("newspapers", listed, progress)).to_pandas() if listed else None
        file, scratch = self.text_files["articles"], Path(opened.enter_context(tempfile.TemporaryDirectory()))
        articles, newspapers = _read_parquet(file, opened), known_newspapers(own, corpus)
        return annotate_articles(articles, newspapers, scratch / "tables", is_large=file.size > _LARGE_TEXT)


def _read_parquet(file: InputFile, opened: ExitStack) -> pa.RecordBatchReader:
    try:
        parquet = pq.ParquetFile(opened.enter_context(file.seekable()))
    except pa.ArrowException as error:
        raise SourceError(f"{file.name} is not a table that Wire Atlas exported.") from error
    return pa.RecordBatchReader.from_batches(parquet.schema_arrow, parquet.iter_batches(_TEXT_ROWS))


def _read_csv(kind: str, file: InputFile, progress: Progress) -> Iterator[pa.RecordBatch]:
    schema = arrow_schema(kind)
    types = pyarrow.csv.ConvertOptions(
        column_types=schema,
        include_columns=schema.names,
        include_missing_columns=True,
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
        checksums, workspace = dict(stored["files"]), dict(stored.get(WORKSPACE, {}))
        tables = {name: by_name[name] for name in checksums if name in by_name and _TABLE_FILE.fullmatch(name)}
        documents = {name: document for name, document in workspace.items() if DOCUMENT_NAME.fullmatch(name)}
        return ExportedCorpus(about, description, checksums, tables, documents)
    except (ValueError, KeyError, TypeError):
        return None
