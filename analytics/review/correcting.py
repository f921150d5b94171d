"""What is still to be decided, and deciding it. All of it reads the stored corpus, so a decision rebuilds nothing."""

from collections.abc import Collection, Iterator

from analytics.corpus import EVERYTHING, Corpus, Selection, Workspace
from analytics.corpus.database import literal, one_of
from analytics.corpus.decisions import (
    CREDIT,
    DOCUMENT,
    Row,
    as_rows,
    decisions_of,
    overlap,
    verdicts,
)
from analytics.files.passages import context_of
from analytics.names import agency_label
from analytics.review.credits import article_text, date_of, title_of
from analytics.search.queries import parse_query
from analytics.search.results import found_articles

_MENTIONS = "selected_mentions"
_EXAMPLES = 4
_ARTICLES_AT_ONCE = 200


def decide(corpus: Corpus, subject: Row, verdict: str) -> None:
    """On a credit, a spelling or a missed credit, as the functions below give them."""
    Workspace(corpus.name).update(DOCUMENT, lambda made: [*made, subject | {"verdict": verdict}], [])


def undo(corpus: Corpus, decision: Row) -> None:
    """Take back this decision, whatever another tab has decided since."""
    Workspace(corpus.name).update(DOCUMENT, lambda made: [one for one in made if one != decision], [])


def in_words(decision: Row) -> str:
    agency, verdict = decision["agency"], decision["verdict"]
    words = f"“{decision['surface'] or agency_label(agency)}”"
    words = words if "credit" in decision else f"every {words}"
    if not verdict:
        return f"rejected {words}"
    verb = "added" if agency is None else "accepted" if agency == verdict else "relabelled"
    return f"{verb} {words} as {agency_label(verdict)}"


def in_full(stored: Corpus, decision: Row) -> str:
    place = f" ({title_of(stored, decision)}, {date_of(decision)})" if "credit" in decision else ""
    return f"You {in_words(decision)}{place}"


class Review:
    """A corpus's review as it stands now, within a selection."""

    def __init__(self, corpus: Corpus, selection: Selection = EVERYTHING) -> None:
        self.stored = corpus.original
        self.role = corpus.role
        self._in_role = f"role = {literal(self.role)}" if self.role else "true"
        self.selection = corpus.resolve(selection)
        self.decisions = decisions_of(corpus.name)
        self._verdicts = verdicts(self.stored, self.decisions)

    def decided(self) -> int:
        return self._verdicts.count(self.stored)

    def least_certain(self, skipped: Collection[str] = ()) -> Row | None:
        """The next undecided credit."""
        passed = {*self._verdicts.of_mentions, *skipped}
        # Rows that nothing tells apart take up several places.
        most = len(passed) + 1
        while len(first := self._credits("true", most, self.selection)) == most and first[-1]["credit"] in passed:
            most *= 2
        return next((one for one in first if one["credit"] not in passed), None)

    def spellings(self, most: int = 300) -> list[Row]:
        """Spellings with undecided `credits`, recurring and uncertain ones first, for the chosen pages and role."""
        scope = self.spelling_scope()
        found = self.stored.query(
            f"""SELECT surface, agency, count(*) AS credits FROM {_MENTIONS}
                WHERE surface <> '' AND {self._in_role}
                      AND {self._verdicts.of_spelling} IS NULL AND NOT {self._verdicts.decided_singly}
                GROUP BY ALL ORDER BY credits = 1, avg(confidence), credits DESC, surface, agency LIMIT {most}""",
            scope.but(agencies=self.selection.agencies),
            also=_MENTIONS,
        )
        where = {"newspapers": list(scope.newspapers), "years": scope.years, "role": self.role}
        return [one | where for one in as_rows(found)]

    def spelling_scope(self) -> Selection:
        """Where a decision on a spelling holds."""
        chosen = self.selection
        titles = chosen.newspapers
        if chosen.countries or chosen.languages:
            pages = self.stored.query("SELECT DISTINCT newspaper FROM digitised ORDER BY 1", chosen.but(agencies=()))
            titles = tuple(pages["newspaper"]) or titles
        return Selection(newspapers=titles, years=chosen.years, keep_implausible=True)

    def examples(self, spelling: Row) -> list[Row]:
        same = f"surface = {literal(spelling['surface'])} AND agency = {literal(spelling['agency'])}"
        undecided = f"{same} AND NOT {self._verdicts.decided_singly}"
        return self._credits(undecided, _EXAMPLES, self.spelling_scope(), "hash(article_id, start)")

    def _credits(self, test: str, most: int, within: Selection, order: str = "confidence") -> list[Row]:
        first = f"""FROM {_MENTIONS} WHERE {test} AND {self._in_role} AND {self._verdicts.of_spelling} IS NULL
                    ORDER BY {order}, year, month, day, newspaper, article_id, start LIMIT {most}"""
        return as_rows(self.stored.query(f"SELECT *, {CREDIT} AS credit FROM ({first})", within, also=_MENTIONS))

    def uncredited(self, words: str) -> Iterator[Row]:
        """Each place where the text has these words, and no credit is detected or decided."""
        query = parse_query(f'"{words.replace(chr(34), " ")}"')
        keys = found_articles(self.stored, self.selection.but(agencies=()), query)["article_key"].tolist()
        for some in (keys[at : at + _ARTICLES_AT_ONCE] for at in range(0, len(keys), _ARTICLES_AT_ONCE)):
            rows = self.stored.sql(
                f'SELECT article_key, start, "end" FROM mentions WHERE {one_of("article_key", some)}'
            )
            places = [*as_rows(rows), *self.decisions]
            for key in some:
                taken = [place for place in places if place.get("article_key") == key]
                for start, end in query.hits(article_text(self.stored, key)):
                    if not any(overlap({"start": start, "end": end}, place) for place in taken):
                        yield missed(self.stored, key, start, end)


def missed(stored: Corpus, key: str, start: int, end: int) -> Row:
    """A span of an article as a credit that the detector did not find."""
    columns = "newspaper, year, month, day, article_id, article_key"
    (article, *_) = as_rows(stored.sql(f"SELECT {columns} FROM articles WHERE article_key = {literal(key)}"))
    text = article_text(stored, key)
    place = {"start": start, "end": end, "surface": text[start:end], "context": context_of(text, start, end)}
    return article | place | {"credit": f"{key}-{start}-{end}", "agency": None}
