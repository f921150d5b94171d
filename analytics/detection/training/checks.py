"""The figures for credits in docs/accuracy.md."""

import re

import pandas as pd

from analytics.detection.detector import THRESHOLD, Detector
from analytics.detection.model import confidence
from analytics.detection.predictions import Predictions, detected
from analytics.detection.scoring import score, with_rates
from analytics.detection.training.articles import TrainingText
from analytics.detection.training.examples import Example, fold_of, model_labels
from analytics.sources.hipe import Document

Weights = dict[str, float]
_TOKEN = re.compile(r"\w+|\S")


def cross_validated_dev(documents: list[Document], folds: list[Weights]) -> pd.DataFrame:
    predicted: Predictions = {}
    for fold, weights in enumerate(folds):
        predicted |= detected([d for d in documents if fold_of(d.id) == fold], Detector(weights=weights))
    return score(documents, predicted).query("by == 'language'")


def cross_validated_candidates(examples: list[Example], folds: list[Weights]) -> pd.DataFrame:
    """Each real candidate with the confidence of a model that has not seen its article."""
    rows = [
        (e.article.source, e.features[2], e.is_credit, confidence(e.features, folds[fold_of(e.article.id)]))
        for e in examples
        if e.article.source != "invented"
    ]
    return pd.DataFrame(rows, columns=["source", "setting", "is_credit", "confidence"])


def by_source(judged: pd.DataFrame) -> pd.DataFrame:
    """Scores by text collection and by setting. Credits that never became candidates are not counted."""
    found, true = judged["confidence"] >= THRESHOLD, judged["is_credit"]
    outcomes = pd.DataFrame({"right": found & true, "false": found & ~true, "missed": ~found & true})
    groupings = (pd.Series("all", index=judged.index), judged["source"], judged["setting"])
    return with_rates(pd.concat(outcomes.groupby(by).sum() for by in groupings).rename_axis("group").reset_index())


def calibration(judged: pd.DataFrame) -> pd.DataFrame:
    bands = pd.cut(judged["confidence"], [0, 0.1, 0.3, THRESHOLD, 0.8, 0.95, 1], include_lowest=True).rename("band")
    summary = {"candidates": ("is_credit", "size"), "confidence": ("confidence", "mean"), "true": ("is_credit", "mean")}
    return judged.groupby(bands).agg(**summary).reset_index()


def held_back_documents(articles: list[TrainingText]) -> list[Document]:
    """The articles kept from training, with their model labels. L'Impartial stands apart, being large and easy."""
    labels = model_labels("held_back_labels.csv")
    return [
        Document(
            article.id,
            None,
            str(article.year),
            "fr, L'Impartial 1982" if article.source == "impartial" else article.language,
            article.text,
            labels[article.id],
            [token.span() for token in _TOKEN.finditer(article.text)],
        )
        for article in articles
        if article.held_back
    ]


def held_back(articles: list[TrainingText], weights: Weights) -> pd.DataFrame:
    documents = held_back_documents(articles)
    return score(documents, detected(documents, Detector(weights=weights))).query(
        "match == 'strict' and by in ('all', 'language')"
    )
