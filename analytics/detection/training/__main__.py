"""Fit the context model, store its weights, and print how well it does on articles it has not seen."""

from pathlib import Path

import click
import pandas as pd

from analytics.detection.detector import Detector
from analytics.detection.english.misprints import MISPRINTS_FILE
from analytics.detection.lexicon import FOLDER
from analytics.detection.model import ARTICLES_FILE, WEIGHTS_FILE
from analytics.detection.training import checks, english
from analytics.detection.training.articles import articles
from analytics.detection.training.examples import FOLDS, dev_documents, examples
from analytics.detection.training.fitting import fit, fit_without


@click.command(help=f"{__doc__} SHARED holds the folders labelled, articles, formats and us-1916.")
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
def train(shared: Path) -> None:
    dev, texts = dev_documents(shared), list(articles(shared))
    known = examples(dev, texts)
    weights = fit(known)
    seen = sorted({example.article.id for example in known if example.article.source != "invented"})
    pages = list(english.pages(shared))
    counts = english.count_misprints([page.text for page in pages if not english.is_held_back(page.id)])
    misprints = [(*pair, count) for pair, count in sorted(counts.items()) if count > 1]
    for name, table in (
        (MISPRINTS_FILE, pd.DataFrame(misprints, columns=["printed", "read", "count"])),
        (WEIGHTS_FILE, pd.DataFrame(weights.items(), columns=["feature", "weight"])),
        (ARTICLES_FILE, pd.DataFrame({"article_id": seen})),
    ):
        table.to_csv(FOLDER / name, index=False, lineterminator="\n")
    click.echo(
        f"{len(weights)} weights from {len(known)} candidates, {sum(e.is_credit for e in known)} of them credits"
    )
    folds = [fit_without(known, fold) for fold in range(FOLDS)]
    judged = checks.cross_validated_candidates(known, folds)
    for title, table in (
        ("The study's dev split, cross-validated", checks.cross_validated_dev(dev, folds)),
        ("Model-labelled candidates, cross-validated", checks.by_source(judged)),
        ("Calibration, cross-validated", checks.calibration(judged)),
        ("Held-back articles, model-labelled", checks.held_back(texts, weights)),
        ("Held-back English pages, model-labelled", english.held_back_score(pages, Detector(weights=weights))),
    ):
        click.echo(f"\n{title}\n{table.round(3).to_string(index=False)}")


if __name__ == "__main__":
    train()
