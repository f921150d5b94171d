"""Turn what a source hands over into the Parquet tables of a corpus."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import duckdb
import pyarrow as pa

from analytics.corpus.database import one_of
from analytics.corpus.progress import Progress
from analytics.corpus.schema import (
    MOST_AGENCIES,
    MOST_NEWSPAPERS,
    PLAUSIBLE,
    SOURCE_FILE,
    UNKNOWN,
    counted_language,
    is_record,
)
from analytics.corpus.table_writer import Table, TableWriter
from analytics.errors import CorpusError
from analytics.names import UNNAMED, agency_colour, catalogue

_ARTICLE_BATCH = 2_500_000
# Any other table is stored as it is given.
_SUMMARISED = ("counts", "coverage", "newspapers", "agencies")
# No number depends on these columns.
_UNCHECKED = {SOURCE_FILE, "colour", "name", "note", "spellings"}


def write_tables(folder: Path, given: Mapping[str, Table], progress: Progress) -> tuple[str, str]:
    """Write every table into the folder; return the finest time step and the content's checksum."""
    writer = TableWriter(folder)
    with writer.db:
        for name in _SUMMARISED:
            table = given.get(name)
            writer.receive(name, table.read_all() if isinstance(table, pa.RecordBatchReader) else table)
        whole = sorted(given.keys() - _SUMMARISED)
        for name in whole:
            progress(0.0, "Saving" if is_record(name) else f"Saving {name}")
            writer.save_given(name, given[name])
        progress(0.4, "Counting")
        _save_counts(writer, with_mentions="mentions" in given)
        _save_newspapers(writer)
        _save_agencies(writer)
        language = counted_language(writer.has("coverage"), "c")
        steps = ["year", "month"] if writer.has("counts WHERE month IS NOT NULL") else ["year"]
        for step in steps:
            _save_step(writer, step, language)
        # An article count is exact only if every counted mention names its article.
        if (
            "mentions" in given
            and not writer.has("mentions WHERE article_id IS NULL")
            and not writer.has("given_counts")
        ):
            _save_articles(writer, steps, language, progress)
        return steps[-1], _checksum(writer.db, [name for name in whole if not is_record(name)])


def _save_counts(writer: TableWriter, with_mentions: bool) -> None:
    for name in ("counts", "coverage"):
        writer.save(f"{name}_by_source", f"FROM given_{name}")
    key = "newspaper, language, year, month, agency"
    from_mentions = f"UNION ALL SELECT {key}, 1 FROM mentions" if with_mentions else ""
    writer.save(
        "counts",
        f"""SELECT {key}, sum(mentions)::BIGINT AS mentions
            FROM (SELECT {key}, mentions FROM given_counts {from_mentions}) GROUP BY ALL""",
    )
    writer.save(
        "coverage",
        """SELECT newspaper, year, month, sum(issues)::BIGINT AS issues, sum(items)::BIGINT AS items,
                  sum(words)::BIGINT AS words, sum(withheld)::BIGINT AS withheld
           FROM given_coverage GROUP BY ALL""",
    )
    if writer.has("counts WHERE newspaper IS NULL OR year IS NULL OR agency IS NULL OR mentions IS NULL"):
        raise CorpusError("Every mention needs a newspaper, a year and an agency.")
    if not (writer.has("counts") or writer.has("coverage")):
        raise CorpusError("There are no mentions to make a corpus from.")
    for kind, most, rows in (
        ("newspapers", MOST_NEWSPAPERS, "SELECT newspaper FROM counts UNION SELECT newspaper FROM coverage"),
        ("agencies", MOST_AGENCIES, "SELECT DISTINCT agency FROM counts"),
    ):
        if (number := writer.db.execute(f"SELECT count(*) FROM ({rows})").fetchall()[0][0]) > most:
            raise CorpusError(f"The corpus would hold {number:,} {kind}; the limit is {most:,}. Check their names.")


def _save_newspapers(writer: TableWriter) -> None:
    writer.save(
        "newspapers",
        f"""WITH by_language AS (
                SELECT newspaper, language, sum(mentions) AS mentions FROM counts GROUP BY ALL
                UNION ALL SELECT DISTINCT newspaper, NULL, 0 FROM coverage),
            seen AS (
                SELECT newspaper,
                       first(language ORDER BY language IS NULL, mentions DESC, language) AS main_language
                FROM by_language GROUP BY newspaper)
            SELECT DISTINCT ON (newspaper) newspaper, coalesce(title, newspaper) AS title,
                   coalesce(country, '{UNKNOWN}') AS country,
                   coalesce(language, main_language, '{UNKNOWN}') AS language, listed_from, listed_to
            FROM seen LEFT JOIN given_newspapers USING (newspaper) ORDER BY ALL""",
    )


def _save_agencies(writer: TableWriter) -> None:
    """The corpus keeps its own copy of the catalogue's rows, so that its results never shift."""
    credited = writer.db.sql("SELECT DISTINCT agency FROM counts ORDER BY agency").df()["agency"]
    given = writer.db.sql("SELECT DISTINCT ON (agency) * FROM given_agencies").df().set_index("agency")
    # Where a source dates an agency, those dates are also its plausible years unless it says otherwise.
    given["plausible_from"] = given["plausible_from"].fillna(given["founded"])
    given["plausible_to"] = given["plausible_to"].fillna(given["closed"])
    known = catalogue().reindex(index=credited, columns=given.columns).astype(object)
    agencies = given.reindex(credited).astype(object).fillna(known)
    agencies["name"] = agencies["name"].fillna(credited.set_axis(credited))
    agencies["colour"] = agencies["colour"].fillna(credited.map(agency_colour).set_axis(credited))
    writer.receive("agencies", agencies.astype("str").reset_index())
    writer.save("agencies", f"SELECT *, NOT {one_of('agency', UNNAMED)} AS named FROM given_agencies")


def _period(step: str) -> tuple[str, str]:
    """The columns that name a period, and the condition that a row is dated finely enough."""
    return ("year", "true") if step == "year" else ("year, month", "month IS NOT NULL")


def _joins(step: str) -> str:
    """Join counted rows `c` to their newspaper `n`, their period's coverage `d` and their month's `m`."""
    same_month = "AND d.month = c.month" if step == "month" else ""
    return f"""JOIN newspapers n ON n.newspaper = c.newspaper
        LEFT JOIN digitised_{step} d ON d.newspaper = c.newspaper AND d.year = c.year {same_month}
        LEFT JOIN coverage m ON m.newspaper = c.newspaper AND m.year = c.year AND m.month = c.month"""


def _has(unit: str) -> str:
    """A row enters a rate only if its own month, where months are known, has the denominator."""
    return f"""coalesce(CASE WHEN d.by_month AND c.month IS NOT NULL THEN m.{unit} ELSE d.{unit} END > 0,
                        false) AS has_{unit}"""


def _save_step(writer: TableWriter, step: str, language: str) -> None:
    """Counts and coverage per year or month, with every column that a selection filters on."""
    period, dated = _period(step)
    writer.db.execute(
        f"""CREATE TEMP TABLE digitised_{step} AS
            SELECT newspaper, {period}, sum(issues)::BIGINT AS issues, sum(items)::BIGINT AS items,
                   sum(words)::BIGINT AS words, sum(withheld)::BIGINT AS withheld,
                   count(month) = count(*) AS by_month
            FROM coverage WHERE {dated} AND greatest(issues, items, words, withheld) > 0 GROUP BY ALL"""
    )
    writer.save(
        f"counts_by_{step}",
        f"""WITH placed AS (
                SELECT c.newspaper, n.country, {language} AS language, c.year, c.month, c.agency, c.mentions,
                       {_has("words")}, {_has("issues")}
                FROM counts c {_joins(step)})
            SELECT newspaper, placed.country, language, {period}, agency, named, {PLAUSIBLE} AS plausible,
                   has_words, has_issues, sum(mentions)::BIGINT AS mentions
            FROM placed JOIN agencies USING (agency) WHERE {dated} AND mentions > 0 GROUP BY ALL""",
    )
    # A newspaper that has counts was digitised, even where nobody said how much of it.
    writer.save(
        f"coverage_by_{step}",
        f"""WITH present AS (
                SELECT newspaper, {period}, {language} AS language
                FROM counts c JOIN newspapers n USING (newspaper) WHERE {dated}
                UNION SELECT newspaper, {period}, language
                FROM digitised_{step} JOIN newspapers USING (newspaper))
            SELECT newspaper, country, present.language, {period}, nullif(issues, 0) AS issues,
                   nullif(items, 0) AS items, nullif(words, 0) AS words, withheld
            FROM present JOIN newspapers USING (newspaper)
            LEFT JOIN digitised_{step} USING (newspaper, {period})""",
    )


def _save_articles(writer: TableWriter, steps: list[str], language: str, progress: Progress) -> None:
    """Count articles by the combination of agencies that they credit.

    One article may credit three agencies, so articles do not add up across agencies. They do add up
    across combinations, which makes "articles crediting any selected agency" one exact sum.
    """
    # A combination is a set of bits, in as many words as it takes, which groups far faster than a list.
    writer.db.execute(
        """CREATE TEMP TABLE credits AS
            SELECT agency, year, plausible, credit // 63 AS word, 1::BIGINT << credit % 63 AS flag
            FROM (SELECT *, dense_rank() OVER (ORDER BY agency, plausible) - 1 AS credit
                  FROM (SELECT DISTINCT agency, year, plausible FROM counts_by_year))"""
    )
    words = [f"word_{n}" for n in range(writer.db.execute("SELECT max(word) + 1 FROM credits").fetchall()[0][0] or 1)]
    flags = ", ".join(f"bit_or(if(word = {n}, flag, 0)) AS {word}" for n, word in enumerate(words))
    credits = ", ".join(words)
    # A few million mentions are grouped at a time, so that nothing spills to disk.
    batches = writer.db.execute(
        f"""SELECT list(newspaper) FROM (
                SELECT newspaper, sum(sum(mentions)) OVER (ORDER BY newspaper) // {_ARTICLE_BATCH} AS batch
                FROM counts_by_year GROUP BY newspaper) GROUP BY batch"""
    ).fetchall()
    for place, (newspapers,) in enumerate(batches or [([],)]):
        progress(0.7 + 0.25 * place / max(len(batches), 1), "Counting articles")
        writer.db.execute(
            f"""{"INSERT INTO credited" if place else "CREATE TEMP TABLE credited AS"}
                SELECT newspaper, year, month, language, {credits}, count(*) AS articles
                FROM (SELECT newspaper, year, month, min(language) AS language, {flags}
                      FROM mentions JOIN credits USING (agency, year) WHERE {one_of("newspaper", newspapers)}
                      GROUP BY newspaper, year, month, day, article_id, article_key)
                GROUP BY ALL"""
        )
    writer.db.execute(
        f"""CREATE TEMP TABLE numbered AS
            SELECT *, row_number() OVER (ORDER BY {credits})::INTEGER AS combination
            FROM (SELECT DISTINCT {credits} FROM credited)"""
    )
    writer.save(
        "combinations",
        f"""SELECT combination, agency, plausible
            FROM (SELECT combination, unnest([{credits}]) AS flags, unnest(range({len(words)})) AS word FROM numbered)
            JOIN (SELECT DISTINCT agency, plausible, word, flag FROM credits) USING (word)
            WHERE flags <> 0 AND flags & flag <> 0""",
    )
    for step in steps:
        period, dated = _period(step)
        writer.save(
            f"articles_by_{step}",
            f"""WITH placed AS (
                    SELECT c.newspaper, n.country, {language} AS language, c.year, c.month, combination,
                           articles, {_has("items")}
                    FROM credited c JOIN numbered USING ({credits}) {_joins(step)})
                SELECT newspaper, country, language, {period}, combination, has_items,
                       sum(articles)::BIGINT AS articles
                FROM placed WHERE {dated} GROUP BY ALL""",
        )


def _checksum(db: duckdb.DuckDBPyConnection, whole: list[str]) -> str:
    """A digest of everything that results depend on, whatever the order of the rows and their files."""
    digest = hashlib.sha256()
    for table in (*_SUMMARISED, *whole):
        columns = [f'"{column}"' for column in db.table(table).columns if column not in _UNCHECKED]
        as_text = ", ".join(f"coalesce({column}::VARCHAR, '')" for column in columns)
        # MD5 would add a fifth to the time of a large import. A test notices if DuckDB changes its own hash.
        row = f"hash(hash({', '.join(columns)}))" if table in whole else f"md5_number_lower(concat_ws('|', {as_text}))"
        digest.update(f"{table} {db.execute(f'SELECT sum({row}) FROM {table}').fetchall()[0][0]}".encode())
    return digest.hexdigest()
