"""Tables that have been read and understood, ready to be looked over and saved as a corpus."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace as changed
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa

from analytics.corpus import Corpus, Description, Source, open_stored
from analytics.corpus.corrections import Corrections
from analytics.corpus.destination import Destination, Stored, store
from analytics.corpus.progress import Progress, unreported
from analytics.corpus.repeats import IS_COPY
from analytics.corpus.schema import MOST_AGENCIES, MOST_NEWSPAPERS, SOURCE_FILE, arrow_schema
from analytics.errors import SourceError
from analytics.files.dates import Date
from analytics.files.questions import Question, ask
from analytics.files.sheet import ROW
from analytics.files.spreadsheets import SIMULATED
from analytics.names import AgencyNames, catalogue, resembled
from analytics.paths import home
from analytics.sources.exported import ExportedCorpus
from analytics.sources.tables.account import RowAccount, some
from analytics.sources.tables.entries import Entries, Mask
from analytics.sources.tables.finding import FoundTables
from analytics.sources.tables.layouts import CREDITS
from analytics.sources.tables.lists import Entry, read_lists
from analytics.sources.tables.lookups import Lookup, look_up_values, open_dates
from analytics.sources.tables.naming import Naming, comma_questions, own_spellings
from analytics.sources.tables.repeats import among, can_repeat, find_repeats
from analytics.sources.tables.staging import Stage
from analytics.wording import listed, say, span

PREVIEW_ROWS = 100
_COVERED = {"words": "word", "issues": "issue", "items": "article"}


class Draft:
    """Nothing is stored until `save`. Close it, or use it in a `with`, to free its scratch file."""

    def __init__(self, found: FoundTables, progress: Progress = unreported, adding_to: Corpus | None = None) -> None:
        found.check(adding=adding_to is not None)
        self._found, self._adding_to = found, adding_to
        self.report = RowAccount(
            notes=list(dict.fromkeys([*found.notes, *(note for t in found.layouts for note in t.sheet.notes)]))
        )
        self.mentions = 0
        # The words, issues and items of the coverage.
        self.covered: Counter[str] = Counter()
        self._credited: Counter[tuple[str, int]] = Counter()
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
        self._newspaper_list = read_lists(found.layouts, "newspapers", self.report)
        self._agency_list = read_lists(found.layouts, "agencies", self.report)
        self.naming = Naming(self._tables, self._newspaper_list, self._agency_list, choices)
        self._lookups: dict[int, dict[str, Lookup]] = {}
        questions = comma_questions(self._tables, own_spellings(self._agency_list, choices), choices)
        try:
            self._account()
        except Question:
            ask([*(q for table in self._tables for q in open_dates(table, self._tables, choices)), *questions])
            raise
        ask(questions)
        self._check()

    def _rows(self, place: int) -> Iterator[Entries]:
        table = self._tables[place]
        if place not in self._lookups:
            credited = {*self.newspapers, *(self._adding_to.newspapers.index if self._adding_to else ())}
            self._lookups[place] = look_up_values(
                table, self._tables, self.naming, self._found.choices, credited, self.report.tell
            )
        return (Entries(batch, self._lookups[place]) for batch in self._stage.batches(table))

    def _account(self) -> None:
        repeatable = [place for place, table in enumerate(self._tables) if can_repeat(table.layout)]
        files = [table.layout.source_file for table in self._tables]
        repeats, copies = find_repeats(
            lambda: ((files.index(files[place]), rows) for place in repeatable for rows in self._rows(place))
        )
        # By table and batch, the entries that an earlier file holds too.
        self._copies: dict[tuple[int, int], Mask] = {}
        self._kept: list[list[Mask]] = [[] for _ in self._tables]
        self._covered: set[str] = set()
        self._covered_years: set[int] = set()
        serial = with_id = 0
        for place, table in enumerate(self._tables):
            for batch, rows in enumerate(self._rows(place)):
                repeated = np.zeros(len(rows.batch), bool)
                if place in repeatable:
                    repeated = among(repeats, serial, len(repeated))
                    if (copied := among(copies, serial, len(repeated))).any():
                        self._copies[place, batch] = copied
                    serial += len(repeated)
                kept = rows.account(table.layout.sheet.name, repeated, self.report)
                self._kept[place].append(kept)
                newspapers = rows.distinct("newspaper", "newspaper", kept).to_pylist()
                if table.layout.kind == "coverage":
                    self._covered.update(newspapers)
                    self._covered_years.update(rows.distinct("date", "year", kept).to_pylist())
                    self.covered.update({name: rows.total(name, kept) for name in _COVERED})
                    continue
                self._credited.update(rows.by_agency_and_year(kept))
                self.newspapers.update(newspapers)
                if table.layout.kind == "mentions" and "article_id" in table.layout.fields:
                    with_id += rows.mentions(kept & rows.batch["article_id"].is_valid().to_numpy(zero_copy_only=False))
        self.mentions = self._credited.total()
        self.agencies, self.years = {agency for agency, _ in self._credited}, {year for _, year in self._credited}
        if 0 < with_id < self.mentions:
            lacking = say("counted.mention", count=self.mentions - with_id)
            self.report.notes.append(f"The article id is missing for {lacking}, so articles will not be counted.")

    def _check(self) -> None:
        has_credits = any(layout.kind in CREDITS for layout in self._found.layouts)
        if not (self.newspapers if has_credits else self._covered or (self._adding_to and self.report.kept)):
            causes = self.report.by_cause() or ["There are no rows under the header."]
            raise SourceError("\n".join([f"No {'mention' if has_credits else 'coverage'} could be read.", *causes]))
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
        if interpreted := self.naming.interpreted():
            self.report.notes.append(f"Cells that say more than a name were read so: {some(interpreted)}.")
        if self._covered and (bare := sorted(self.newspapers - self._covered)):
            self.report.notes.append(f"The coverage does not list {some(bare)}, so rates will leave them out.")

    @property
    def implausible(self) -> int:
        """The mentions that are dated outside their agency's years."""
        stored = self._adding_to.agencies.to_dict("index") if self._adding_to else {}
        own = {a: {k: v for k, v in row.items() if pd.notna(v)} for a, row in stored.items()}
        own |= {entry["agency"]: entry for entry in self._agency_list}

        def limit(agency: str, plausible: str, dated: str) -> float:
            entry = own.get(agency, {})
            year = entry.get(plausible) or entry.get(dated) or catalogue()[plausible].get(agency)
            return float("nan") if pd.isna(year) else float(year)

        years = {a: (limit(a, "plausible_from", "founded"), limit(a, "plausible_to", "closed")) for a in self.agencies}
        return sum(
            n for (agency, year), n in self._credited.items() if year < years[agency][0] or year > years[agency][1]
        )

    def totals(self) -> list[str]:
        """What to compare with one's own sums before saving."""
        covered = [f"{n:,} {_COVERED[name]}{'s' * (n != 1)}" for name, n in self.covered.items() if n]
        lines = [f"The coverage has {listed(covered)}." if covered else "These files give no number of words."]
        if aside := self.implausible:
            mentions = say("counted.mention", count=aside)
            lines.append(f"Charts will set aside {mentions} as implausible: dated outside the agency’s years.")
        elif self.mentions:
            lines.append("Charts will set no mention aside as implausible.")
        return lines

    def summary(self) -> str:
        if not (self.newspapers or self._covered):
            return "a list of newspapers or agencies"
        if not self.newspapers:
            years = span(min(self._covered_years), max(self._covered_years))
            return f"coverage of {say('counted.newspaper', count=len(self._covered))}, {years}"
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
                implied = {"surface"} & set(first.column_names) - table.layout.fields.keys()
                for row in first.drop_columns([SOURCE_FILE, *implied]).to_pylist():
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

    def store(self, destination: Destination, description: Description, *, progress: Progress = unreported) -> Stored:
        def batches(places: list[int], marked: bool) -> Iterator[pa.RecordBatch]:
            done, total = 0, sum(len(self._kept[place]) for place in places)
            for place in places:
                layout = self._tables[place].layout
                for batch, (rows, kept) in enumerate(zip(self._rows(place), self._kept[place], strict=True)):
                    if layout.kind == "mentions":
                        progress(0.4 * (done := done + 1) / total, "Saving mentions")
                    for is_copy, entries in ((False, kept), (True, self._copies.get((place, batch)))):
                        if entries is not None and entries.any():
                            part = rows.stored(layout, entries).drop_columns(ROW)
                            yield part.append_column(IS_COPY, pa.repeat(is_copy, len(part))) if marked else part

        def table(kind: str) -> pa.RecordBatchReader | None:
            places = [place for place, table in enumerate(self._tables) if table.layout.kind == kind]
            if not any(kept.any() for place in places for kept in self._kept[place]):
                return None
            schema, marked = arrow_schema(kind), kind == "mentions" and bool(self._copies)
            schema = schema.append(pa.field(IS_COPY, pa.bool_())) if marked else schema
            return pa.RecordBatchReader.from_batches(schema, batches(places, marked))

        def own_list(kind: str, entries: list[Entry]) -> pa.Table:
            return pa.Table.from_pylist(entries, arrow_schema(kind).append(pa.field(SOURCE_FILE, pa.string())))

        choices = self._found.choices
        return (self._found.export.store if self._found.export else store)(
            destination,
            description,
            corrections=Corrections(choices.agency_names, choices.newspaper_names),
            spellings=self.naming.spellings(),
            mentions=table("mentions"),
            counts=table("counts"),
            coverage=table("coverage"),
            newspapers=own_list("newspapers", self._newspaper_list),
            agencies=own_list("agencies", self._agency_list),
            progress=progress,
        )


def understand(
    found: FoundTables, progress: Progress = unreported, destination: Destination | None = None
) -> Draft | ExportedCorpus:
    """Read the tables. An unchanged export needs no understanding."""
    if found.export and found.export_is_intact:
        return found.export
    return Draft(found, progress, open_stored(destination.name) if destination and destination.add else None)


def save(
    understood: Draft | ExportedCorpus, name: str, *, title: str = "", credit: str = "", replace: bool = False
) -> Corpus:
    """Store it as a corpus of its own."""
    return understood.store(
        Destination(name, replace=replace, title=title, credit=credit), understood.description
    ).corpus
