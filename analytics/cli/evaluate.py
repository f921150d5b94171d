"""`wireatlas evaluate`: score detected credits or places against labels."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from analytics.cli.output import OUT_FILE, deliver, say

if TYPE_CHECKING:
    import pandas as pd

    from analytics.sources.hipe import Document

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("gold", type=_FILE)
@click.argument("predicted", type=_FILE, required=False)
@click.option("--baseline", is_flag=True, help="Score the study's lookup baseline instead of the detector.")
@click.option("--confusion", "confused", is_flag=True, help="Give a table of labelled against predicted agencies.")
@click.option("--places", is_flag=True, help="Give the table for places (loc, in the second column) instead.")
@click.option("--out", type=OUT_FILE, help="A .csv or .xlsx file; by default CSV on standard output.")
def evaluate(
    gold: Path, predicted: Path | None, baseline: bool, confused: bool, places: bool, out: Path | None
) -> None:
    """Score agency credits against the labels in GOLD, a HIPE TSV file.

    PREDICTED is HIPE TSV, or a table as `wireatlas detect --out` writes it. Without it, the detector is scored.
    If GOLD marks places, the places found in its text are scored too.
    """
    from analytics.detection.baseline import look_up
    from analytics.detection.detector import Detector
    from analytics.detection.model import trained_on
    from analytics.detection.predictions import detected, read_predictions
    from analytics.detection.scoring import distinct, headline, score
    from analytics.review.confusion import confusion
    from analytics.sources.hipe import read_hipe

    if predicted and baseline:
        raise click.UsageError("Give either PREDICTED or --baseline, not both.")
    labelled = list(read_hipe(gold))
    documents = distinct(labelled)
    has_credits = any(span.agency is not None for document in documents for span in document.spans)
    has_places = any(document.places for document in documents)
    if places and (predicted or baseline or confused):
        raise click.UsageError("--places scores Wire Atlas’s own places: without PREDICTED, --baseline or --confusion.")
    if places and not has_places:
        raise click.ClickException(f"{gold.name} has no place labels (loc) in its second column.")
    with_places = has_places and not (predicted or baseline or confused)
    if places or (with_places and not has_credits):
        scores = _place_scores(documents)
        _deliver(scores.round(3), out)
        say(f"Places scored in {len(documents)} documents.\n{headline(scores)}")
        return
    if not has_credits:
        raise click.ClickException(f"{gold.name} has no agency labels (org.ent.pressagency) in its fourth column.")
    if predicted:
        claims = read_predictions(predicted, labelled)
        if others := len(claims.keys() - {document.id for document in documents}):
            say(f"Predictions for articles that are not in {gold.name} are left out (articles: {others}).")
    elif baseline:
        claims = {document.id: look_up(document) for document in documents}
    else:
        claims = detected(documents, Detector())
        if not trained_on().isdisjoint(claims):
            say("The detector was trained on some of these documents, so its scores are optimistic.")
    scores = score(documents, claims)
    table = scores.round(3)
    if confused:
        table = confusion(
            ([(s.start, s.end, s.agency) for s in one.spans if s.agency is not None], claims.get(one.id, []))
            for one in documents
        )
    _deliver(table, out)
    say(f"Documents scored: {len(documents)}. Repeats left out: {len(labelled) - len(documents)}.")
    say(headline(scores))
    if with_places:
        overall = _place_scores(documents)["f1"].iloc[0]
        say(f"Places: F1 {overall:.3f} with exact bounds. --places gives their table.")


def _place_scores(documents: list[Document]) -> pd.DataFrame:
    from analytics.detection.scoring import score_places
    from analytics.names.gazetteer import home_of
    from analytics.reading.places.annotators import places_named
    from analytics.reading.places.tagger import TRAINING_FILE, language_of

    if not {one.id for one in documents}.isdisjoint(TRAINING_FILE.read_text(encoding="utf-8").splitlines()):
        say("The tagger of places was trained on some of these documents, so its scores are optimistic.")
    found = {}
    for one in documents:
        named = places_named(one.text, home_of(one.newspaper or ""), language_of(one.text, one.language))
        found[one.id] = [(place.start, place.end) for place in named]
    return score_places(documents, found)


def _deliver(table: pd.DataFrame, out: Path | None) -> None:
    from analytics.files.spreadsheets import to_csv, to_xlsx

    deliver(to_xlsx(table) if out and out.suffix.lower() == ".xlsx" else to_csv(table), out)
