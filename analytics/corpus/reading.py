"""An open corpus: its names, what it supports, and queries over a selection of it."""

from pathlib import Path

import duckdb
import pandas as pd

from analytics.catalogue import agency_label
from analytics.corpus.database import connect, literal, one_of
from analytics.corpus.description import Manifest, damaged
from analytics.corpus.names import COUNTRIES, LANGUAGES, Names
from analytics.corpus.selection import EVERYTHING, Selection
from analytics.errors import SelectionError

# Nearly every chart reads these; larger tables stay on disk until asked for.
_IN_MEMORY = ("counts_by_year", "coverage_by_year", "newspapers", "agencies", "combinations")


class Corpus:
    """One version of a stored corpus. It never changes, and threads may share it."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.name = folder.name
        self.description = manifest.description
        self.checksum = manifest.checksum
        self.tables = frozenset(manifest.table_bytes)
        self.has_months = manifest.time_step == "month"
        self.has_mentions = "mentions" in self.tables
        self.has_articles = "articles_by_year" in self.tables
        self._db = connect(memory_limit="400MB", temp_directory="")
        try:
            self._load(folder / manifest.tables_folder, manifest.table_bytes)
            self._describe()
        except (OSError, duckdb.Error) as error:
            raise damaged(self.name, "one of its tables is missing or cannot be read") from error

    def _load(self, tables: Path, sizes: dict[str, int]) -> None:
        for name, size in sizes.items():
            path = tables / f"{name}.parquet"
            if not name.isidentifier() or path.stat().st_size != size:
                raise damaged(self.name, f"its table “{name}” is incomplete")
            kind = "TABLE" if name in _IN_MEMORY else "VIEW"
            self._db.execute(f"CREATE {kind} {name} AS FROM read_parquet({literal(path)}, hive_partitioning = false)")

    def _describe(self) -> None:
        self.newspapers = self.sql("FROM newspapers ORDER BY newspaper").set_index("newspaper")
        self.agencies = self.sql("FROM agencies ORDER BY agency").set_index("agency")
        first, last, words, issues, items, countries, languages = self._db.execute(
            """SELECT min(year), max(year), count(words), count(issues), count(items),
                      list(DISTINCT country), list(DISTINCT language) FROM coverage_by_year"""
        ).fetchall()[0]
        self.years: tuple[int, int] = (first, last)
        self.has_words, self.has_issues, self.has_items = words > 0, issues > 0, items > 0
        self.has_coverage = not self.sql("FROM coverage LIMIT 1").empty
        spellings = {
            spelling: agency
            for agency, name, others in self.agencies[["name", "spellings"]].fillna("").itertuples()
            for spelling in (name, *others.split("|"))
            if spelling
        }
        self.names = {
            "country": Names("country", {code: COUNTRIES.get(code, code) for code in countries}),
            "language": Names("language", {code: LANGUAGES.get(code, code) for code in languages}),
            "newspaper": Names("newspaper", self.newspapers["title"].to_dict()),
            "agency": Names("agency", {code: agency_label(code) for code in self.agencies.index}, spellings),
        }
        self.colours: dict[str, str] = self.agencies["colour"].to_dict()

    def resolve(self, selection: Selection) -> Selection:
        """The selection in this corpus's ids; a value that it does not have is an error."""

        def codes(kind: str, typed: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(dict.fromkeys(map(self.names[kind].code, typed)))

        return selection.but(
            countries=codes("country", selection.countries),
            languages=codes("language", selection.languages),
            newspapers=codes("newspaper", selection.newspapers),
            agencies=codes("agency", selection.agencies),
        )

    def sql(self, query: str) -> pd.DataFrame:
        """Query the stored tables as they are."""
        # A connection shared between threads mixes up their results.
        with self._db.cursor() as cursor:
            return cursor.execute(query).df()

    def query(self, query: str, selection: Selection = EVERYTHING, *, step: str = "year") -> pd.DataFrame:
        """Query a selection, by year or month. These names stand for its rows:

        - `selected`: counts of the selected agencies;
        - `all_agencies`: counts of every agency, since the agency filter never shrinks a denominator;
        - `digitised`: one row per newspaper, language and period present, with issues, items and words;
        - `crediting`: articles that credit a selected agency, where the corpus knows its articles.
        """
        if step == "month" and not self.has_months:
            raise SelectionError(f"The corpus “{self.name}” is dated by year, so it cannot be shown by month.")
        selection = self.resolve(selection)
        scope = " AND ".join(
            (
                one_of("country", selection.countries),
                one_of("language", selection.languages),
                one_of("newspaper", selection.newspapers),
                "year BETWEEN {} AND {}".format(*selection.years) if selection.years else "true",
            )
        )
        plausible = "true" if selection.keep_implausible else "plausible"
        chosen = f"{plausible} AND {one_of('agency', selection.agencies)}"
        views = {
            "selected": f"counts_by_{step} WHERE {scope} AND {chosen}",
            "all_agencies": f"counts_by_{step} WHERE {scope} AND {plausible}",
            "digitised": f"coverage_by_{step} WHERE {scope}",
            "crediting": f"""articles_by_{step} WHERE {scope}
                             AND combination IN (SELECT combination FROM combinations WHERE {chosen})""",
        }
        used = [f"{name} AS NOT MATERIALIZED (FROM {rows})" for name, rows in views.items() if name in query]
        body = query.strip()
        if used:
            body = f"WITH {', '.join(used)}" + (f", {body[4:]}" if body.startswith("WITH") else f" {body}")
        return self.sql(body)

    def titled(self, table: pd.DataFrame) -> pd.DataFrame:
        """Add each newspaper's `title` beside its id, if the table has such ids."""
        if "newspaper" in table:
            codes, newspapers = pd.factorize(table["newspaper"])
            titles = pd.array([self.names["newspaper"][code] for code in newspapers], dtype="str")
            table.insert(table.columns.get_loc("newspaper") + 1, "title", titles.take(codes))
        return table
