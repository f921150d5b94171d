"""Tables that have been read and understood, ready to be looked over and saved as a corpus."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace as changed
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa

from analytics.corpus import Corpus, Description, Source, write_corpus
from analytics.corpus.schema import SOURCE_FILE, arrow_schema
from analytics.corpus.tables import Progress
from analytics.errors import SourceError
from analytics.files.dates import Date
from analytics.files.sheet import ROW
from analytics.files.spreadsheets import SIMULATED
from analytics.names import AgencyNames, resembled
from analytics.paths import home
from analytics.sources.exported import ExportedCorpus
from analytics.sources.tables.account import RowAccount, some
from analytics.sources.tables.entries import Entries, Mask
from analytics.sources.tables.finding import CREDITS, FoundTables
from analytics.sources.tables.lists import read_lists
from analytics.sources.tables.lookups import Lookup, look_up_values
from analytics.sources.tables.naming import Naming
from analytics.sources.tables.repeats import can_repeat, find_repeats
from analytics.sources.tables.staging import Stage
from analytics.wording import say, span

MOST_NEWSPAPERS, MOST_AGENCIES = 20_000, 5_000
PREVIEW_ROWS = 100


class Draft:
    """Nothing is stored until `save`. Close it, or use it in a `with`, to free its scratch file."""

    def __init__(self, found: FoundTables, progress: Progress = lambda fraction, step: None) -> None:
        found.check()
        self._found = found
        self.report = RowAccount(
            notes=[*found.notes, *(note for layout in found.layouts for note in layout.sheet.notes)]
        )
        self.mentions = 0
        self.newspapers: set[str] = set()
        self.agencies: set[str] = set()
        self.years: set[int] = set()
        try:
            self._stage = Stage()
            try:
                self._read(progress)
            except BaseException:
                self.close()
                raise
        except OSError as error:
            raise SourceError(f"The import needs room in {home()}; nothing changed. {error.strerror}.") from error

    def __enter__(self) -> "Draft":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._stage.close()

    def _read(self, progress: Progress) -> None:
        found, choices = self._found, self._found.choices
        layouts = [layout for layout in found.layouts if layout.kind in (*CREDITS, "coverage")]

        def advance(place: int, done: float) -> None:
            progress(0.85 * (place + done) / len(layouts), f"Reading {layouts[place].sheet.name}")

        with ThreadPoolExecutor(1) as pool:
            sources = pool.map(lambda file: Source(file.name, file.sha256()), found.files)
            staged = [
                self._stage.add(layout, choices.newspaper, partial(advance, n)) for n, layout in enumerate(layouts)
            ]
            self._sources = tuple(sources)
        progress(0.85, "Checking the rows")
        # Coverage comes last, since a manifest is cut down to the newspapers that have mentions.
        self._tables = sorted((t for t in staged if t.extents), key=lambda table: table.layout.kind == "coverage")
        newspapers = read_lists(found.layouts, "newspapers", self.report)
        self._agency_list = read_lists(found.layouts, "agencies", self.report)
        self.naming = Naming(self._tables, newspapers, self._agency_list, choices)
        self._lookups: dict[int, dict[str, Lookup]] = {}
        self._account()
        self._check()

    def _rows(self, place: int) -> Iterator[Entries]:
        table = self._tables[place]
        if place not in self._lookups:
            self._lookups[place] = look_up_values(
                table, self._tables, self.naming, self._found.choices, self.newspapers, self.report.tell
            )
        return (Entries(batch, self._lookups[place]) for batch in self._stage.batches(table))

    def _account(self) -> None:
        repeatable = [place for place, table in enumerate(self._tables) if can_repeat(table.layout)]
        repeats = find_repeats(lambda: (rows for place in repeatable for rows in self._rows(place)))
        self._kept: list[list[Mask]] = [[] for _ in self._tables]
        self._covered: set[str] = set()
        serial = with_id = 0
        for place, table in enumerate(self._tables):
            for rows in self._rows(place):
                repeated = np.zeros(len(rows.batch), bool)
                if place in repeatable:
                    first, last = np.searchsorted(repeats, [serial, serial + len(repeated)])
                    repeated[repeats[first:last] - serial] = True
                    serial += len(repeated)
                kept = rows.account(table.layout.sheet.name, repeated, self.report)
                self._kept[place].append(kept)
                newspapers = rows.distinct("newspaper", "newspaper", kept).to_pylist()
                if table.layout.kind == "coverage":
                    self._covered.update(newspapers)
                    continue
                self.mentions += rows.mentions(kept)
                self.newspapers.update(newspapers)
                self.agencies.update(rows.distinct("agency", "agency", kept).flatten().unique().to_pylist())
                self.years.update(rows.distinct("date", "year", kept).unique().to_pylist())
                if table.layout.kind == "mentions" and "article_id" in table.layout.fields:
                    with_id += rows.mentions(kept & rows.batch["article_id"].is_valid().to_numpy(zero_copy_only=False))
        if 0 < with_id < self.mentions:
            lacking = say("counted.mention", count=self.mentions - with_id)
            self.report.notes.append(f"The article id is missing for {lacking}, so articles will not be counted.")

    def _check(self) -> None:
        if not self.newspapers:
            causes = self.report.by_cause() or ["There are no rows under the header."]
            raise SourceError("\n".join(["No mention could be read.", *causes]))
        for names, most, kind in (
            (self.newspapers, MOST_NEWSPAPERS, "newspapers"),
            (self.agencies, MOST_AGENCIES, "agencies"),
        ):
            if len(names) > most:
                raise SourceError(f"The rows name {len(names):,} {kind}; the limit is {most:,}. Check their column.")
        described = {entry["agency"] for entry in self._agency_list}
        if own := sorted(name for name in self.agencies - described if not AgencyNames().known(name)):
            hinted = [f"{name} (a misprint of {like}?)" if (like := resembled(name)) else name for name in own]
            self.report.notes.append(f"Not in the catalogue, and kept as agencies of their own: {some(hinted)}.")
        if self._covered and (bare := sorted(self.newspapers - self._covered)):
            self.report.notes.append(f"The coverage does not list {some(bare)}, so rates will leave them out.")

    def summary(self) -> str:
        return (
            f"{say('counted.mention', count=self.mentions)} of {say('counted.agency', count=len(self.agencies))} in "
            f"{say('counted.newspaper', count=len(self.newspapers))}, {span(min(self.years), max(self.years))}"
        )

    def preview(self) -> pd.DataFrame:
        """The first rows as they were understood."""
        shown: list[dict[str, object]] = []
        for place, table in enumerate(self._tables):
            if table.layout.kind in CREDITS and len(shown) < PREVIEW_ROWS:
                kept = self._kept[place][0]
                first = next(self._rows(place)).stored(table.layout, kept & (kept.cumsum() <= PREVIEW_ROWS))
                for row in first.drop_columns(SOURCE_FILE).to_pylist():
                    date = Date(row.pop("year"), row.pop("month"), row.pop("day", None))
                    lead = {
                        "row": row.pop(ROW),
                        "newspaper": row["newspaper"],
                        "date": str(date),
                        "agency": row["agency"],
                    }
                    shown.append(lead | row)
        return pd.DataFrame(shown[:PREVIEW_ROWS]).dropna(axis="columns", how="all").convert_dtypes()

    @property
    def description(self) -> Description:
        sheets = [layout.sheet for layout in self._found.layouts]
        labelled = any("data" in sheet.columns and SIMULATED in sheet.values("data") for sheet in sheets)
        described = self._found.export.description if self._found.export else Description("")
        return changed(described, title="", sources=self._sources, simulated=described.simulated or labelled)

    def save(
        self, name: str, description: Description, *, replace: bool, progress: Progress = lambda fraction, step: None
    ) -> Corpus:
        def batches(places: list[int]) -> Iterator[pa.RecordBatch]:
            done, total = 0, sum(len(self._kept[place]) for place in places)
            for place in places:
                layout = self._tables[place].layout
                for rows, kept in zip(self._rows(place), self._kept[place], strict=True):
                    if layout.kind == "mentions":
                        progress(0.4 * (done := done + 1) / total, "Saving mentions")
                    yield rows.stored(layout, kept).drop_columns(ROW)

        def table(kind: str) -> pa.RecordBatchReader | None:
            places = [
                n for n, t in enumerate(self._tables) if t.layout.kind == kind and any(map(np.any, self._kept[n]))
            ]
            return pa.RecordBatchReader.from_batches(arrow_schema(kind), batches(places)) if places else None

        return (self._found.export.save if self._found.export else write_corpus)(
            name,
            description,
            mentions=table("mentions"),
            counts=table("counts"),
            coverage=table("coverage"),
            newspapers=self.naming.newspapers_table(),
            agencies=pa.Table.from_pylist(self._agency_list, arrow_schema("agencies")),
            replace=replace,
            progress=progress,
        )


def understand(found: FoundTables, progress: Progress = lambda fraction, step: None) -> Draft | ExportedCorpus:
    """Read the tables. An unchanged export needs no understanding."""
    return found.export if found.export and found.export_is_intact else Draft(found, progress)


def save(
    understood: Draft | ExportedCorpus,
    name: str,
    *,
    title: str = "",
    credit: str = "",
    replace: bool = False,
    progress: Progress = lambda fraction, step: None,
) -> Corpus:
    own = understood.description
    description = changed(own, title=title or own.title or name, credit=credit or own.credit)
    return understood.save(name, description, replace=replace, progress=progress)
