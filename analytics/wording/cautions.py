"""Cautions in words, and why a selection has nothing to show."""

import pandas as pd

from analytics.cautions.blind_spots import BlindSpots, of_selected_agencies
from analytics.cautions.cut_offs import cut_offs
from analytics.cautions.lost_text import Loss
from analytics.corpus import Corpus, Selection
from analytics.errors import SelectionError
from analytics.holdings import Holdings
from analytics.wording import listed, name_of, say, sentences, titles_of


def loss_words(corpus: Corpus, loss: Loss) -> str:
    causes = (say(f"loss.{flag.name}", titles=titles_of(corpus, titles)) for flag, titles in loss.titles.items())
    return say(
        "caution.lost_text",
        part=loss.part,
        causes="; ".join([*causes, *[say("loss.scattered")] * bool(loss.scattered)]),
    )


def blind_words(corpus: Corpus, spots: BlindSpots) -> str:
    clauses = [
        say(
            "caution.blind_spot",
            agencies=listed((name_of(corpus, "agency", code) for code in agencies), "or"),
            language=name_of(corpus, "language", language),
        )
        for language, agencies in sorted(spots.items(), reverse=True)
    ]
    return say("caution.blind", spots=clauses) if spots else ""


def cut_off_words(corpus: Corpus, table: pd.DataFrame) -> str:
    edges = [
        say(f"caution.cut_{'after' if edge.after else 'before'}", agency=name_of(corpus, "agency", edge.agency),
            year=edge.year)
        for edge in table.itertuples()
    ]  # fmt: skip
    return say("caution.cut_offs", edges=edges) if edges else ""


def why_absent(corpus: Corpus, selection: Selection) -> str:
    """If the selected agencies may be missing through the detector or our cut-off, the sentences that say so."""
    blind = blind_words(corpus, of_selected_agencies(corpus, selection))
    return sentences(blind, cut_off_words(corpus, cut_offs(corpus, selection)))


def tally_words(corpus: Corpus, selection: Selection, held: Holdings) -> str:
    count = say("selection.tally_simulated" if corpus.description.simulated else "selection.tally", count=held.mentions)
    fate = "selection.kept" if selection.keep_implausible else "selection.set_aside"
    return sentences(count, say(fate, count=held.implausible) if held.implausible else "")


def require_pages(corpus: Corpus, selection: Selection, held: Holdings) -> None:
    """Stop with a sentence if nothing of a selection is digitised."""
    first, last = corpus.years
    if selection.years and (selection.years[1] < first or selection.years[0] > last):
        raise SelectionError(say("selection.empty_years", first=first, last=last))
    if not held.newspapers:
        raise SelectionError(say("selection.empty"))


def why_no_mentions(corpus: Corpus, selection: Selection, held: Holdings) -> str:
    aside = say("selection.set_aside", count=held.implausible) if held.implausible else ""
    return sentences(
        blind_words(corpus, of_selected_agencies(corpus, selection)) or say("selection.no_mentions"), aside
    )
