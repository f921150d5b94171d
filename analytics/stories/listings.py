"""Every dispatch, reprint and inference, with its place in the text."""

import pandas as pd

from analytics.cautions.column import with_cautions
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.places import has_places, origins_sql
from analytics.stories.attribution import INFERRED, attribution_of
from analytics.stories.queries import public_id, story_query
from analytics.wording import say

_NO_ORIGINS = """SELECT '' AS article_key, 0 AS "start", NULL::VARCHAR AS place, NULL::DOUBLE AS latitude,
                        NULL::DOUBLE AS longitude, NULL::VARCHAR AS located_by, NULL::VARCHAR AS sent"""
_NO_LABELS = """(SELECT '' AS article_key, 0 AS "start", '' AS kind, '' AS label, 0 AS probability)"""


def origins_of(corpus: Corpus) -> str:
    """SQL for where the dispatches came from; empty if the corpus does not say."""
    return origins_sql(corpus) if has_places(corpus) else f"({_NO_ORIGINS})"


def _selected(selection: Selection, row: str = "") -> str:
    theirs = f"AND {row}dispatch IN (SELECT dispatch FROM chosen)" if selection.agencies else ""
    return f"({row}dispatch IN (SELECT dispatch FROM selected_dispatches) {theirs})"


def dispatch_list(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """`agency` signs the dispatch or is inferred for it; one that its text only quotes is under `cited`."""
    table = story_query(
        corpus,
        f"""SELECT d.article_id, d."start", d."end", d.newspaper, d.date, headline, agency, basis,
                   if(d.story IS NULL, NULL, {public_id("story", "s")}) AS story,
                   if(d.event IS NULL, NULL, {public_id("event", "e")}) AS event,
                   place, latitude, longitude, sent, topics, genre, located_by, d.dispatch
            FROM (FROM traced WHERE {_selected(selection)}) d
            JOIN (SELECT article_key, "start", headline FROM dispatches) USING (article_key, "start")
            LEFT JOIN (SELECT article_key, "start", place, latitude, longitude, sent, located_by
                       FROM {origins_of(corpus)}) USING (article_key, "start")
            LEFT JOIN (SELECT article_key, "start", any_value(label) FILTER (kind = 'genre') AS genre,
                              string_agg(label, '|' ORDER BY probability DESC, label) FILTER (kind = 'topic') AS topics
                       FROM {"labels" if "labels" in corpus.tables else _NO_LABELS} GROUP BY ALL)
                 USING (article_key, "start")
            LEFT JOIN suppliers a ON a.dispatch = d.dispatch
            LEFT JOIN traced s ON s.dispatch = d.story LEFT JOIN traced e ON e.dispatch = d.event
            ORDER BY d.dispatch""",
        selection,
    )
    found, numbers = attribution_of(corpus), table.pop("dispatch")
    cited = found.mentioned[~found.mentioned["signs"]].groupby("dispatch")["agency"].agg("|".join)
    table = table.assign(
        confidence=numbers.map(found.confidence.groupby(found.inferred["dispatch"]).min().round(3)),
        cited=numbers.map(cited),
    )
    inferred = table["basis"].eq(INFERRED).to_numpy(), say("stories.inferred_caution")
    return with_cautions(
        corpus.titled(table), [inferred, *[(slice(None), say("stories.unread"))] * (not has_places(corpus))]
    )


def reprint_list(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """The pairs of which either dispatch is selected, the earlier first. What they share lies between `shared_start`
    and `shared_end`."""
    sides = (
        f"""{row}.article_id AS {side}article_id, {row}."start" AS "{side}start", {row}."end" AS "{side}end\""""
        for row, side in (("a", ""), ("b", "other_"))
    )
    details = (
        f"""{row}.newspaper AS {side}newspaper, {row}.date AS {side}date,
            {row}."start" + "{side}first" AS {side}shared_start, {row}."start" + "{side}last" AS {side}shared_end"""
        for row, side in (("a", ""), ("b", "other_"))
    )
    table = story_query(
        corpus,
        f"""SELECT {", ".join(sides)}, shared_words, {", ".join(details)}, a.news AND b.news AS news
            FROM reprints r JOIN traced a ON a.dispatch = r.dispatch JOIN traced b ON b.dispatch = r.other
            WHERE {_selected(selection, "a.")} OR {_selected(selection, "b.")} ORDER BY r.dispatch, r.other""",
        selection,
    )
    return with_cautions(table, [(~table.pop("news").to_numpy(bool), say("stories.not_news"))])


def selected_inferences(corpus: Corpus, selection: Selection) -> pd.DataFrame:
    """The selected rows of `Attribution.inferred`, with their dispatches' columns and their `confidence`."""
    found = attribution_of(corpus)
    kept = story_query(corpus, f"SELECT dispatch, agency FROM chosen WHERE {_selected(selection)}", selection)
    return found.inferred.assign(confidence=found.confidence.round(3)).merge(kept).join(found.dispatches, on="dispatch")


def inference_list(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """`evidence` lists the credited printings as `article_id:start`, the closest first."""
    found = attribution_of(corpus)
    sources = found.evidence.join(found.dispatches[["article_id", "start"]], on="source")
    evidence = (sources["article_id"] + ":" + sources["start"].astype(str)).groupby(
        [sources["dispatch"], sources["agency"]]
    )
    table = selected_inferences(corpus, selection).join(
        evidence.agg("|".join).rename("evidence"), on=["dispatch", "agency"]
    )
    table = table[["article_id", "start", "end", "newspaper", "date", "agency", "confidence", "steps", "evidence"]]
    return corpus.titled(table.assign(caution=say("stories.inferred_caution")))
