"""Where new rows and stored rows may count the same thing."""

from collections.abc import Mapping, Sequence

import duckdb

from analytics.corpus.database import literal
from analytics.corpus.source_files import some
from analytics.files.questions import Question

OVERLAP = "overlap"
ANSWERS = {
    "old": "The stored rows: leave out the new ones that overlap",
    "new": "The new rows: remove the stored ones that overlap",
    "both": "Both: they count different things, so add them up",
}
_UNITS = ("issues", "items", "words", "withheld")
_PERIOD = """o.newspaper = n.newspaper AND o.year = n.year AND NOT o.is_new AND n.is_new
             AND coalesce(o.month = n.month, true)"""
_CELL = "is_new, source_file, newspaper, year, month, day, agency, basis"
# How surely a mention can be told from another.
_BASIS = """CASE WHEN article_key IS NOT NULL THEN 'text' WHEN article_id IS NULL THEN 'count'
                 WHEN start IS NULL THEN 'article' ELSE 'offsets' END"""
_BY_ID = "('article', 'offsets')"


def _among(table: str, columns: str) -> str:
    same = " AND ".join(f"c.{column} IS NOT DISTINCT FROM r.{column}" for column in columns.split(", "))
    return f"EXISTS (FROM {table} c WHERE {same})"


def _both_sides(name: str, rows: str, columns: str, condition: str) -> str:
    """A table of the stored rows `o` and the new rows `n` that meet the condition."""
    pairs = f"(FROM {rows} WHERE NOT is_new) o JOIN (FROM {rows} WHERE is_new) n ON {condition}"
    sides = (f"SELECT {', '.join(f'{side}.{column}' for column in columns.split(', '))} FROM {pairs}" for side in "on")
    return f"CREATE TABLE {name} AS {' UNION '.join(sides)}"


def about_namesakes(files: Sequence[str]) -> Question:
    """Every issue may have a “mets.xml”, and every newspaper a “1938-05-22.txt”."""
    text = f"The corpus holds another newspaper or day under the same file name: {some(files)}."
    answers = {"new": "The new files: they correct the stored ones", "both": "Both: they only share their names"}
    return Question(f"{text} Should the new files count, or both?", OVERLAP, answers)


def about_unrelated(files: Sequence[str]) -> Question:
    """Each year's folder may have its “counts.xlsx”. Under one name, a later correction would replace them all."""
    text = (
        f"The corpus holds other newspapers or years under the same file name: {some(files)}. "
        "To keep both, rename the new file and add it again. Or should it replace the stored one?"
    )
    return Question(text, OVERLAP, {"new": "Replace it: the new file corrects the stored one"})


class Overlaps:
    """Reads the views `all_<table>`, whose rows say if they are new, and `text_coverage`.

    `untraceable` are corrected files whose earlier rows are somewhere among those that name no file.
    """

    def __init__(self, db: duckdb.DuckDBPyConnection, untraceable: Sequence[str]) -> None:
        self._db, self._untraceable = db, untraceable
        names = ", ".join(map(literal, untraceable)) or "NULL"
        corrected = f"""(o.source_file IS NULL AND
                         (n.source_file IN ({names}) OR split_part(n.source_file, '/', 1) IN ({names})))"""
        db.execute(
            f"""CREATE VIEW based_mentions AS SELECT *, {_BASIS} AS basis FROM all_mentions;
                CREATE VIEW based_counts AS SELECT *, NULL::INTEGER AS day, 'count' AS basis FROM all_counts;
                CREATE TABLE cells AS SELECT {_CELL} FROM based_mentions UNION SELECT {_CELL} FROM based_counts;
                CREATE TABLE amounts AS
                    SELECT DISTINCT is_new, source_file, newspaper, year, month, basis, unit
                    FROM (UNPIVOT (SELECT *, 'count' AS basis FROM all_coverage
                                   UNION ALL BY NAME SELECT *, 'text' AS basis FROM text_coverage)
                          ON {", ".join(_UNITS)} INTO NAME unit VALUE amount) WHERE amount > 0"""
        )
        same_day = f"{_PERIOD} AND coalesce(o.day = n.day, true)"
        not_both_text = "NOT (o.basis = 'text' AND n.basis = 'text')"
        unsure = f"{same_day} AND o.agency = n.agency AND {not_both_text}"
        for statement in (
            _both_sides(
                "cells_twice", "cells", _CELL, f"{unsure} AND NOT (o.basis IN {_BY_ID} AND n.basis IN {_BY_ID})"
            ),
            _both_sides("cells_corrected", "cells", _CELL, f"{_PERIOD} AND {corrected if untraceable else 'false'}"),
            _both_sides(
                "ids_twice",
                f"(FROM based_mentions WHERE basis IN {_BY_ID})",
                f"{_CELL}, article_id",
                f"{unsure} AND o.article_id = n.article_id AND 'article' IN (o.basis, n.basis)",
            ),
            _both_sides(
                "amounts_twice",
                "amounts",
                "is_new, source_file, newspaper, year, month, basis, unit",
                f"{_PERIOD} AND o.unit = n.unit AND {not_both_text}",
            ),
            # Ids may start again in each file, so the texts must be alike as well.
            _both_sides(
                "articles_twice",
                "(SELECT * REPLACE (left(text, 300) AS text) FROM all_articles WHERE words > 0)",
                "is_new, source_file, newspaper, year, article_key",
                f"""{same_day} AND o.article_id = n.article_id AND o.edition IS NOT DISTINCT FROM n.edition
                    AND o.article_key <> n.article_key AND 10 * levenshtein(o.text, n.text) <= length(n.text)""",
            ),
        ):
            db.execute(statement)
        parts = ("cells_twice", "cells_corrected", "ids_twice", "amounts_twice", "articles_twice")
        db.execute(f"CREATE VIEW twice AS {' UNION ALL BY NAME '.join(f'FROM {part}' for part in parts)}")

    def _sides(self, rows: str = "twice") -> set[bool]:
        return {is_new for (is_new,) in self._db.execute(f"SELECT DISTINCT is_new FROM {rows}").fetchall()}

    def __bool__(self) -> bool:
        return bool(self._sides())

    def answers(self) -> dict[str, str]:
        """What was counted in a text stays as long as the text does."""
        fixed = self._sides("twice WHERE basis = 'text'")
        return {a: meaning for a, meaning in ANSWERS.items() if a == "both" or (a == "old") not in fixed}

    def question(self, titles: Mapping[str, str]) -> Question:
        old, new = self._files()
        extent = "SELECT list(DISTINCT newspaper), min(year), max(year) FROM twice"
        newspapers, first, last = self._db.execute(extent).fetchall()[0]
        years = first if first == last else f"{first}–{last}"
        text = f"The rows of {new} overlap those of {old}: {some(titles.get(n, n) for n in newspapers)}, {years}."
        if self._sides("cells_corrected"):
            text += (
                f" This corpus did not record which rows came from the earlier {some(self._untraceable)}, so all its "
                "older rows for these newspapers and dates count as overlapping."
            )
        stored, added = (self._mentions(is_new) for is_new in (False, True))
        if stored or added:
            text += f" Mentions in the overlap: {stored:,} stored, {added:,} new."
        answers = self.answers()
        sides = "".join(f"the {answer} rows, or " for answer in answers if answer != "both")
        return Question(f"{text} Count {sides}both?", OVERLAP, answers)

    def _files(self) -> list[str]:
        query = (
            "SELECT list(DISTINCT coalesce(source_file, 'earlier files')) FROM twice GROUP BY is_new ORDER BY is_new"
        )
        return [some(names) for (names,) in self._db.execute(query).fetchall()]

    def _mentions(self, is_new: bool) -> int:
        rows = [f"FROM based_{t} r WHERE is_new = {is_new} AND {self._overlaps(t)}" for t in ("mentions", "counts")]
        query = f"SELECT (SELECT count(*) {rows[0]}) + (SELECT coalesce(sum(mentions), 0) {rows[1]})"
        return int(self._db.execute(query).fetchall()[0][0])

    def _overlaps(self, table: str) -> str:
        tests = [] if table == "counts" else [_among("articles_twice", "is_new, article_key")]
        if table in ("mentions", "counts"):
            tests += [_among("cells_twice", _CELL), _among("cells_corrected", _CELL)]
        if table == "mentions":
            tests.append(_among("ids_twice", f"{_CELL}, article_id"))
        return f"({' OR '.join(tests)})"

    def remaining(self, table: str, answer: str) -> str:
        """A query for the rows of `all_<table>` that count, given the answer `old` or `new`."""
        yields = "r.is_new" if answer == "old" else "NOT r.is_new"
        if table == "coverage":
            key = "is_new, source_file, newspaper, year, month"
            twice = {unit: _among(f"(FROM amounts_twice WHERE unit = '{unit}')", key) for unit in _UNITS}
            units = ", ".join(f"if({yields} AND {twice[unit]}, NULL, {unit}) AS {unit}" for unit in _UNITS)
            return f"""FROM (SELECT * REPLACE ({units}) FROM all_coverage r) r
                       WHERE greatest({", ".join(_UNITS)}) > 0 OR NOT ({yields} AND {_among("amounts_twice", key)})"""
        rows = f"based_{table}" if table in ("mentions", "counts") else f"all_{table}"
        added = {"mentions": "EXCLUDE (basis)", "counts": "EXCLUDE (basis, day)"}.get(table, "")
        return f"SELECT * {added} FROM {rows} r WHERE NOT ({yields} AND {self._overlaps(table)})"
