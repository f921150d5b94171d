"""What is digitised, and where should I not trust a count?"""

from typing import Any

import pandas as pd

from analytics.cautions.blind_spots import blind_spots, mentions_by_language
from analytics.corpus import EVERYTHING, Corpus
from analytics.coverage import coverage, flagged_spells
from analytics.errors import SelectionError
from analytics.figures.chart import Chart
from analytics.figures.coverage import coverage_map
from analytics.figures.detection import blind_spots_chart, implausible_chart, precision_chart, sampled_precision_chart
from analytics.figures.finishing import finished
from analytics.figures.rankings import unidentified_chart
from analytics.figures.turnover import turnover_chart
from analytics.holdings import holdings
from analytics.precision import implausible_mentions, implausible_totals, known_precision
from analytics.published import is_the_study, published
from analytics.review.estimates import by_stratum, overall
from analytics.review.labels import labels_of
from analytics.review.sample import sample_of
from analytics.turnover import incomplete_titles, largest_moves, like_for_like, turnover, yearly_change
from analytics.views.address import Address
from analytics.views.blocks import Blocks, Link, Links, MinimumWidth, Notice
from analytics.views.context import Context
from analytics.views.lists import MOST_LISTED, listing, one_title, table_only
from analytics.wording import say, sentences
from analytics.wording import source_criticism as words
from analytics.wording.cautions import blind_words

_YEARS_AROUND = 15


def view(address: Address, context: Context) -> Blocks:
    context.with_pages()
    first, last = context.corpus.years
    views = {name: label for name, (label, _) in _VIEWS.items()}
    shown = address.choice("Show", "view", address.offered("view", views, ["turnover"] * (first == last)))
    yield from _VIEWS[shown][1](address, context)


def _coverage(address: Address, context: Context) -> Blocks:
    def link(spell: Any) -> Link:
        return Link(words.spell_words(spell), "newspapers", one_title(spell.newspaper, "count"))

    corpus, pages = context.corpus, context.selection.but(agencies=(), keep_implausible=False)
    years, spells = coverage(corpus, pages), flagged_spells(corpus, pages)
    yield MinimumWidth()
    yield context.finished(coverage_map(corpus, years), pages, finding=words.coverage_words(years))
    keys = ("newspaper", "first_year", "last_year")
    table = table_only(
        say("coverage.spells"), say("coverage.spells_note"), spells, keys, "flag", "found", "expected", "unit"
    )
    yield from listing(address, "flags", context.finished(table, pages), link)


def _turnover(address: Address, context: Context) -> Blocks:
    corpus, selection, first, last = context.corpus, context.selection, context.held.first_year, context.held.last_year
    moves = turnover(corpus, selection)
    largest, chosen = largest_moves(moves), address.years("at")
    if not (largest or chosen):
        raise SelectionError(say("turnover.none"))
    year = chosen[0] if chosen else largest[0]
    address.add("menu", "Year", "at", str(year), {str(one): str(one) for one in sorted({*largest, year})}, width=120)
    if not first < year <= last:
        raise SelectionError(say("turnover.outside", before=year - 1, year=year))
    around = selection.but(years=(max(first, year - _YEARS_AROUND), min(last, year + _YEARS_AROUND - 1)))
    table = like_for_like(corpus, around, year)
    change = yearly_change(corpus, selection, year)
    finding = words.turnover_words(
        corpus, change, words.moves_words(corpus, moves, year), incomplete_titles(corpus, selection, year), year
    )
    yield context.finished(turnover_chart(corpus, table, year), around, finding=finding, summary=change)
    if largest:
        links = [
            Link(f"{one}: {words.moves_words(corpus, moves, one)}.", "sources", {"view": "turnover", "at": str(one)})
            for one in largest[:MOST_LISTED]
        ]
        chart = table_only(
            say("turnover.list_title"), say("turnover.list_note"), moves, ("newspaper", "year"), "move", "amount"
        )
        yield Links(
            "moves",
            chart.title,
            chart.note,
            links,
            context.finished(chart, selection.but(agencies=(), keep_implausible=False)),
        )


def _implausible(address: Address, context: Context) -> Blocks:
    corpus, detected = context.corpus, context.selection.but(keep_implausible=True)
    table = implausible_mentions(corpus, detected)
    if table.empty:
        raise SelectionError(say("implausible.none"))
    totals = implausible_totals(table, holdings(corpus, detected).mentions)
    finding = words.implausible_words(corpus, totals, context.selection.keep_implausible)
    yield context.finished(implausible_chart(corpus, table), detected, finding=finding, summary=totals)


def sample_chart(corpus: Corpus) -> Chart | None:
    """What the user's own sample shows, once a credit of it has been checked."""
    stored, sample, labels = corpus.original, sample_of(corpus), labels_of(corpus)
    if not sample or (strata := by_stratum(sample, labels)).empty:
        return None
    whole = overall(sample, labels)
    finding = words.sample_words(whole, is_current=sample.checksum == stored.checksum)
    chart = sampled_precision_chart(strata, whole, sample.seed)
    return finished(chart, stored, finding=finding, summary=pd.DataFrame([whole]))


def _precision(address: Address, context: Context) -> Blocks:
    if chart := sample_chart(context.corpus):
        yield chart
        return
    if not is_the_study(context.corpus):
        yield Notice(say("precision.unknown"))
        return
    eras, estimate = known_precision(by="era"), published("article_share_estimate")
    yield finished(
        precision_chart(known_precision()),
        None,
        finding=words.precision_words(eras, estimate),
        summary=eras.join(estimate.drop(columns="basis")),
    )


def _blind_spots(address: Address, context: Context) -> Blocks:
    corpus = context.corpus
    if not blind_spots(corpus):
        yield Notice(say("blind.unknown"))
        return
    finding = sentences(blind_words(corpus, blind_spots(corpus)), say("blind.finding"))
    yield context.finished(blind_spots_chart(corpus, mentions_by_language(corpus)), EVERYTHING, finding=finding)
    yield finished(unidentified_chart(published("unidentified_names")), None, finding=say("blind.unidentified_finding"))


_VIEWS = {
    "map": ("Coverage", _coverage),
    "turnover": ("Titles in and out", _turnover),
    "implausible": ("Set aside", _implausible),
    "precision": ("Precision", _precision),
    "blind": ("Blind spots", _blind_spots),
}
