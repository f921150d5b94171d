"""An open corpus: its names, what it supports, and queries over a selection of it."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa

from analytics.corpus.database import after_views, connect, literal
from analytics.corpus.days import ARTICLES_ARE_ALL_THE_TEXT, by_day
from analytics.corpus.description import Manifest, damaged
from analytics.corpus.dispatches import LISTED, credits_in_dispatches
from analytics.corpus.grouping import GROUP, Grouping
from analytics.corpus.names import Names, place_names
from analytics.corpus.schema import COLUMNS, PLAUSIBLE, counted_language
from analytics.corpus.selection import EVERYTHING, Selection, conditions
from analytics.dimensions import OF_PAGES
from analytics.errors import SelectionError
from analytics.names import UNNAMED, agency_colour, agency_label, spellings_of

_SMALL = ("newspapers", "agencies", "combinations")
# Nearly every chart reads these, so they are held in memory with their ids as numbers, which group several
# times faster than text. Larger tables stay on disk.
_IN_MEMORY = {
    "counts_by_year": ("newspaper", "agency", "country", "language"),
    "coverage_by_year": ("newspaper", "country", "language"),
}
_IDS = {
    "newspaper": "newspapers",
    "agency": "agencies",
    "country": "newspapers",
    "language": "stored_coverage_by_year",
}
# What a pooled table keeps apart, besides the dimensions of pages and the period, and what it sums.
_POOLS = {
    "counts": ("agency, named, plausible, has_words, has_issues,", ("mentions",)),
    "coverage": ("", ("issues", "items", "words")),
    "articles": ("combination, has_items,", ("articles",)),
}
# SQL for a date as far as it is known.
DATE = "concat_ws('-', printf('%04d', year), printf('%02d', month), printf('%02d', day))"


def stored_name(name: str) -> str:
    return f"stored_{name}" if name in _IN_MEMORY else name


def parquet_rows(folder: Path, table: str) -> str:
    return f"read_parquet({literal(folder / f'{table}.parquet')}, hive_partitioning = false)"


def _with_group(name: str, rows: str, grouping: Grouping) -> str:
    if name == "dispatch_credits":
        return f"(SELECT c.*, {grouping.sql} AS {GROUP} FROM {rows} c JOIN selected_dispatches USING (dispatch))"
    has_member = grouping.kind == "newspaper" or name in ("selected", "all_agencies", "selected_mentions")
    return f"(SELECT *, {grouping.sql} AS {GROUP} FROM {rows})" if has_member else rows


class Corpus:
    """One version of a stored corpus. It never changes, and threads may share it."""

    def __init__(self, folder: Path, manifest: Manifest, original: "Corpus | None" = None, decisions: int = 0) -> None:
        """With an `original`, these are its counts after so many `decisions` of a review, and it lends its text."""
        self.original: Corpus = original or self
        self.decisions = decisions
        # If it holds only the credits of one role.
        self.role = ""
        # If it holds only some dispatches: the labels that chose them, by filter, and the corpus of all.
        self.label_filters: Mapping[str, Sequence[str]] = {}
        self.whole: Corpus = self
        # If it counts inferred agencies as mentions: the same corpus without them.
        self.credited: Corpus | None = None
        self.name: str = original.name if original else folder.name
        self.folder = folder / manifest.tables_folder
        lent = (
            {name: original.folder for name in ("articles", *original.annotations) if name in original.tables}
            if original
            else {}
        )
        self.description = manifest.description
        self.checksum = manifest.checksum
        self.tables: frozenset[str] = frozenset({*manifest.table_bytes, *lent})
        self.annotations: Sequence[str] = original.annotations if original else manifest.annotations
        self.has_text = "articles" in self.tables
        self.has_dispatches = "dispatches" in self.tables
        self.has_months = manifest.time_step == "month"
        self.has_mentions = "mentions" in self.tables
        self.has_articles = "articles_by_year" in self.tables
        self._derived_tables: set[str] = set()
        self._deriving = threading.Lock()
        # Listing a year's dispatches takes more memory than any count, and text is too large to keep once read.
        self._db = connect(
            memory_limit="2GB" if self.annotations else "400MB",
            enable_external_file_cache=not self.annotations,
            temp_directory="",
        )
        try:
            self._load(self.folder, manifest.table_bytes)
            for name, lender in lent.items():
                self._db.execute(f"CREATE OR REPLACE VIEW {name} AS FROM {parquet_rows(lender, name)}")
            self._describe()
        except (OSError, duckdb.Error) as error:
            raise damaged(self.name, "one of its tables is missing or cannot be read") from error

    def _load(self, tables: Path, sizes: dict[str, int]) -> None:
        for name, size in sizes.items():
            path = tables / f"{name}.parquet"
            if not name.isidentifier() or path.stat().st_size != size:
                raise damaged(self.name, f"its table “{name}” is incomplete")
            rows = parquet_rows(tables, name)
            self._db.execute(f"CREATE {'TABLE' if name in _SMALL else 'VIEW'} {stored_name(name)} AS FROM {rows}")
        self._index()

    def _index(self) -> None:
        for kind, values in _IDS.items():
            # An enumeration may not be empty.
            self._db.execute(f"CREATE TYPE {kind}_id AS ENUM (SELECT {kind} FROM {values} UNION SELECT '' ORDER BY 1)")
        for name, kinds in _IN_MEMORY.items():
            coded = ", ".join(f"{kind}::{kind}_id AS {kind}" for kind in kinds)
            self._db.execute(f"CREATE TABLE {name} AS SELECT * REPLACE ({coded}) FROM {stored_name(name)}")

    def _derived(self, name: str, query: str) -> str:
        """A table in memory, made when first asked for."""
        with self._deriving:
            if name not in self._derived_tables:
                self.sql(f"CREATE TABLE {name} AS {query}")
                self._derived_tables.add(name)
        return name

    def _pooled(self, table: str) -> str:
        """A table summed over newspapers."""
        kept, amounts = _POOLS[table.split("_")[0]]
        period = "year, month" if table.endswith("month") else "year"
        pages = ", ".join(name for name in OF_PAGES if name != "newspaper")
        sums = ", ".join(f"sum({amount})::BIGINT AS {amount}" for amount in amounts)
        return self._derived(f"pooled_{table}", f"SELECT {pages}, {period}, {kept} {sums} FROM {table} GROUP BY ALL")

    def _listed_articles(self) -> str:
        return self._derived(
            "listed_articles",
            f"""SELECT row_number() OVER (ORDER BY year, month, day, newspaper, article_id, article_key) AS number,
                       article_key, article_id, newspaper, country, year, month, day, {DATE} AS date,
                       {counted_language(self.has_coverage, "a")} AS language
                FROM articles a JOIN newspapers n USING (newspaper) WHERE kind = 'article' AND words > 0""",
        )

    def _listed_dispatches(self) -> str:
        if not self.has_dispatches:
            raise SelectionError(
                f"Dispatches are cut when credits are detected, and the corpus “{self.name}” has none."
            )
        self._listed_articles()
        return self._derived("listed_dispatches", LISTED)

    def _describe(self) -> None:
        self.newspapers = self.sql("FROM newspapers ORDER BY newspaper").set_index("newspaper")
        self.agencies = self.sql("FROM agencies ORDER BY agency").set_index("agency")
        first, last, words, issues, items, countries, languages = self._db.execute(
            """SELECT min(year), max(year), count(words), count(issues), count(items),
                      list(DISTINCT country), list(DISTINCT language) FROM coverage_by_year"""
        ).fetchall()[0]
        self.years: tuple[int, int] = (first, last)
        # The years in which each agency may plausibly be credited.
        self._db.execute(
            f"""CREATE TABLE IF NOT EXISTS lives AS SELECT agency, year::INTEGER AS year, named
                FROM agencies, range({first or 0}, {(last or 0) + 1}) years(year) WHERE {PLAUSIBLE}"""
        )
        self.has_words, self.has_issues, self.has_items = words > 0, issues > 0, items > 0
        known = {"words": words, "issues": issues, "items": items, "newspapers": True}
        # The best measure of digitised text that the corpus has.
        self.text_unit = next(unit for unit, present in known.items() if present)
        ends = self.agencies["plausible_from"].fillna(0).tolist(), self.agencies["plausible_to"].fillna(9999).tolist()
        self.plausible_years: dict[str, tuple[int, int]] = dict(
            zip(self.agencies.index, zip(*ends, strict=True), strict=True)
        )
        self.has_coverage = not self.sql("FROM coverage LIMIT 1").empty
        spellings = spellings_of(self.agencies.reset_index().to_dict("records"))
        self.names = {
            "country": place_names("country", countries),
            "language": place_names("language", languages),
            "newspaper": Names("newspaper", self.newspapers["title"].to_dict()),
            "agency": Names("agency", {code: agency_label(code) for code in self.agencies.index}, spellings),
        }
        self.colours: dict[str, str] = self.agencies["colour"].to_dict() | {
            code: agency_colour(code) for code in UNNAMED
        }

    @cached_property
    def has_days(self) -> bool:
        return self.has_mentions and not self.sql("SELECT day FROM mentions WHERE day IS NOT NULL LIMIT 1").empty

    @cached_property
    def has_daily_text(self) -> bool:
        """Whether each day's words and issues are known."""
        return self.has_text and bool(self.sql(ARTICLES_ARE_ALL_THE_TEXT).iat[0, 0])

    def resolve(self, selection: Selection) -> Selection:
        """The selection in this corpus's ids; a value that it does not have is an error."""
        codes = {kind: dict.fromkeys(map(self.names[kind].code, typed)) for kind, typed in selection.filters.items()}
        grouping = selection.grouping
        if grouping and not grouping.ids:
            grouping = grouping.among(self.names[grouping.kind])
        groups = dict.fromkeys(map(grouping.group, selection.groups)) if grouping else ()
        return selection.but(**codes, grouping=grouping, groups=groups)

    def sql(self, query: str, given: Mapping[str, pd.DataFrame] | None = None) -> pd.DataFrame:
        """Query the stored tables as they are, and any `given` ones."""
        # A connection shared between threads mixes up their results.
        with self._db.cursor() as cursor:
            for name, rows in (given or {}).items():
                cursor.register(name, rows)
            try:
                table = cursor.execute(query).df()
            except duckdb.OutOfMemoryException as error:
                raise SelectionError(
                    "This selection is too large to work on at once. Select fewer years or newspapers."
                ) from error
        for name, kind in table.dtypes.items():
            if isinstance(kind, pd.CategoricalDtype):
                table[name] = kind.categories.array.take(table[name].array.codes, allow_fill=True)
        return table

    def batches(self, query: str, rows: int = 100_000) -> pa.RecordBatchReader:
        """Like `sql`, for more rows than memory holds."""
        cursor = self._db.cursor()

        def read() -> Iterator[pa.RecordBatch]:
            try:
                with cursor:
                    yield from cursor.sql(query).to_arrow_reader(rows)
            except (OSError, duckdb.Error) as error:
                raise damaged(self.name, "one of its tables is missing or cannot be read") from error

        return pa.RecordBatchReader.from_batches(cursor.sql(query).limit(0).to_arrow_table().schema, read())

    def given_tables(self) -> dict[str, str]:
        """A query for each table that the corpus was made from. `write_corpus` makes the same corpus of them."""
        stored = {name: f"{name}_by_source" if name in ("counts", "coverage") else name for name in COLUMNS}
        columns = {name: ", ".join(f'"{column}"' for column in COLUMNS[name]) for name in COLUMNS}
        given = {name: f"SELECT {columns[name]} FROM {table}" for name, table in stored.items() if table in self.tables}
        return given | {name: f"FROM {name}" for name in self.annotations}

    def query(
        self,
        query: str,
        selection: Selection = EVERYTHING,
        *,
        step: str = "year",
        pooled: bool = False,
        also: str = "",
        given: Mapping[str, pd.DataFrame] | None = None,
    ) -> pd.DataFrame:
        """Query a selection, by year, month or day. These names stand for its rows:

        - `selected`: counts of the selected agencies;
        - `all_agencies`: counts of every agency, since the agency filter never shrinks a denominator;
        - `digitised`: one row per newspaper, language and period present, with issues, items and words.

        `also` names further ones, which not every corpus has:

        - `crediting`: counts of the articles that credit a selected agency;
        - `selected_mentions`: the single mentions that `selected` counts;
        - `selected_articles`: the articles with text, whatever they credit, with a `number` in order of date;
        - `selected_dispatches`: their dispatches, each with its article's columns, `start`, `end` and a number
          `dispatch`. An annotator's table joins to them by `article_key` and `start`;
        - `dispatch_credits`, after `selected_dispatches`: `dispatch`, a selected `agency` credited in it, and whether
          that `signs` it.

        Under a grouping, each of these that has the grouping's `agency` or `newspaper` also has its `"group"`.

        A `pooled` query only adds rows up and never names a newspaper, so it can read far smaller tables.
        """
        if step == "month" and not self.has_months:
            raise SelectionError(f"The corpus “{self.name}” is dated by year, so it cannot be shown by month.")
        selection = self.resolve(selection)
        pages, counted, chosen = conditions(selection)
        grouping = selection.grouping if selection.groups or GROUP in query else None
        by_title = selection.newspapers or (grouping and grouping.names_titles)
        source: Callable[[str], str] = self._pooled if pooled and not by_title else str
        if step == "day":
            if not self.has_days:
                raise SelectionError(f"The corpus “{self.name}” has no mention dated to the day.")
            source = by_day(self.has_coverage, self.has_daily_text).__getitem__
        views = {
            "selected": f"{source(f'counts_by_{step}')} WHERE {pages} AND {chosen}",
            "all_agencies": f"{source(f'counts_by_{step}')} WHERE {pages} AND {counted}",
            "digitised": f"{source(f'coverage_by_{step}')} WHERE {pages}",
        }
        for name in also.split():
            if name == "crediting":
                combinations = f"combination IN (SELECT combination FROM combinations WHERE {chosen})"
                if selection.groups and selection.groups_of("agency"):
                    # A membership depends on the article's own year.
                    combinations = f"EXISTS (FROM combinations c WHERE c.combination = a.combination AND {chosen})"
                views[name] = f"{source(f'articles_by_{step}')} a WHERE {pages} AND {combinations}"
            elif name == "selected_mentions":
                views[name] = f"({self._mentions(selection)}) WHERE {pages} AND {chosen}"
            elif name == "selected_dispatches":
                views[name] = f"{self._listed_dispatches()} WHERE {pages}"
            elif name == "dispatch_credits":
                views[name] = f"({credits_in_dispatches(f'({self._mentions(selection)}) WHERE {pages} AND {chosen}')})"
            else:
                views[name] = f"{self._listed_articles()} WHERE {pages}"
        if grouping and GROUP in query:
            views = {name: _with_group(name, rows, grouping) for name, rows in views.items()}
        named = ", ".join(f"{name} AS NOT MATERIALIZED (FROM {rows})" for name, rows in views.items())
        return self.sql(after_views(named, query), given)

    def _mentions(self, selection: Selection) -> str:
        """Mentions with the columns that a selection filters on. Each join is costly, so only those needed are made."""
        columns, joins = "m.* RENAME (language AS own_language)", ""
        if selection.countries or selection.languages:
            columns += f", n.country, {counted_language(self.has_coverage, 'm')} AS language"
            joins = "JOIN newspapers n USING (newspaper)"
        if not selection.keep_implausible:
            outside = f"SELECT agency, year FROM agencies, range({self.years[0]}, {self.years[1] + 1}) years(year)"
            columns += ", true AS plausible"
            joins += f" ANTI JOIN ({outside} WHERE NOT {PLAUSIBLE}) USING (agency, year)"
        return f"SELECT {columns} FROM mentions m {joins}"

    def within(self, table: pd.DataFrame, selection: Selection) -> pd.DataFrame:
        """The rows of a table by `newspaper` and `year` that fall in a selection's digitised years."""
        keep = table["year"].between(*selection.years or self.years).to_numpy()
        if selection.newspapers or any(selection.filters[name] for name in OF_PAGES):
            # The enumeration numbers the newspapers in their order, from 1.
            pages = self.query("SELECT enum_code(newspaper) - 1 AS title, year FROM digitised", selection)
            present = np.zeros((len(self.newspapers), self.years[1] + 1), bool)
            present[pages["title"], pages["year"]] = True
            keep = present[self.newspapers.index.get_indexer(table["newspaper"]), table["year"].to_numpy(int)]
        return table[keep].reset_index(drop=True)

    def digitised_years(self, selection: Selection) -> tuple[int, int] | None:
        """The first and last year in which anything of a selection is digitised."""
        years = self.query("SELECT min(year), max(year) FROM digitised HAVING count(*) > 0", selection, pooled=True)
        return (int(years.iat[0, 0]), int(years.iat[0, 1])) if len(years) else None

    def titled(self, table: pd.DataFrame) -> pd.DataFrame:
        """Add each newspaper's `title` beside its id, if the table has such ids."""
        if "newspaper" in table:
            codes, newspapers = pd.factorize(table["newspaper"])
            titles = pd.array([self.names["newspaper"][code] for code in newspapers], dtype="str")
            table.insert(table.columns.get_loc("newspaper") + 1, "title", titles.take(codes))
        return table
