"""Credits as a reviewer sees them: in their text, and with the agencies that they could name."""

from functools import lru_cache

from analytics.corpus import Corpus
from analytics.corpus.decisions import Row
from analytics.errors import SelectionError
from analytics.files.passages import window
from analytics.mentions import credit_span
from analytics.names import AgencyNames, agency_label, catalogue, spellings_of
from analytics.search.index import text_of
from analytics.wording import name_of

_AROUND = 350


def require_credits(corpus: Corpus) -> None:
    if not corpus.has_mentions:
        raise SelectionError(
            f"The corpus “{corpus.name}” holds only counts, so it has no single credits to review; "
            "us-1916, the example and any corpus detected from your own text have them."
        )


@lru_cache(maxsize=64)
def article_text(stored: Corpus, key: str | None) -> str:
    """Empty if the corpus does not have it."""
    number = _numbers(stored).get(key)
    return "" if number is None else text_of(stored, number)


@lru_cache(maxsize=2)
def _numbers(stored: Corpus) -> dict[str | None, int]:
    if not stored.has_text:
        return {}
    listed = stored.query("SELECT article_key, number FROM selected_articles", also="selected_articles")
    return dict(zip(listed["article_key"].tolist(), listed["number"].tolist(), strict=True))


def passage(stored: Corpus, credit: Row) -> tuple[str, int, int]:
    """The words around a credit, and its start and end in them, which are equal if its place is not known."""
    if credit["start"] is not None and (text := article_text(stored, credit["article_key"])):
        first, last = window(text, credit["start"], credit["end"], _AROUND)
        return text[first:last], credit["start"] - first, credit["end"] - first
    surface = credit["surface"] or ""
    context = credit["context"] or surface
    return context, *(credit_span(context, surface) or (0, 0))


def date_of(item: Row) -> str:
    return "-".join(f"{item[part]:02d}" for part in ("year", "month", "day") if item[part])


def title_of(stored: Corpus, item: Row) -> str:
    code = item["newspaper"]
    return name_of(stored, "newspaper", code) if code in stored.names["newspaper"] else str(code)


@lru_cache(maxsize=2)
def agency_choices(stored: Corpus) -> dict[str, str]:
    """Names by id: the corpus's agencies, the most credited first, and then the rest of the catalogue."""
    own = stored.sql("SELECT agency FROM counts GROUP BY agency ORDER BY sum(mentions) DESC, agency")["agency"]
    return {agency: agency_label(agency) for agency in (*own, *catalogue().index)}


@lru_cache(maxsize=2)
def agency_names(stored: Corpus) -> AgencyNames:
    return AgencyNames(spellings_of(stored.agencies.reset_index().to_dict("records")))
