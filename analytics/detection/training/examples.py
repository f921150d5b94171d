"""Candidates whose truth is known, from people's labels, model-labelled articles and invented sentences."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from analytics.detection.candidates import Candidate, CandidateFinder
from analytics.detection.context import features
from analytics.detection.lexicon import FOLDER, read_rows
from analytics.detection.scoring import distinct
from analytics.detection.training.articles import TrainingText
from analytics.names import study_tag
from analytics.sources.hipe import AGENCY_LABEL, Document, Span, read_hipe

FOLDS = 10
NO_CREDIT = "none"
_MARKED = re.compile(r"\[\[(.*?)\]\]")


class Example(NamedTuple):
    article: TrainingText
    candidate: Candidate
    features: list[str]
    is_credit: bool


def fold_of(article_id: str) -> int:
    return zlib.crc32(article_id[::-1].encode()) % FOLDS


def dev_documents(folder: Path) -> list[Document]:
    return distinct(d for path in sorted((folder / "labelled").glob("newsagency-data-dev-*")) for d in read_hipe(path))


def model_labels(name: str) -> dict[str, list[Span]]:
    """Spans by article. Those labelled `none` were read and are not credits."""
    spans = defaultdict(list)
    for row in read_rows(name):
        label = NO_CREDIT if row["label"] == NO_CREDIT else f"{AGENCY_LABEL}.{row['label']}"
        spans[row["article_id"]].append(Span(int(row["start"]), int(row["end"]), label))
    return spans


def examples(dev: list[Document], articles: list[TrainingText]) -> list[Example]:
    finder, labels = CandidateFinder(), model_labels("labels.csv")
    found: list[Example] = []
    for document in dev:
        # The model's labels add the plain credits that the study's labels pass over; scores never use them.
        article = TrainingText(document.id, document.year or 0, document.language, document.text, "dev")
        found += _judged(finder, article, document.spans + labels[document.id], complete=True)
    for article in articles:
        if not article.held_back:
            found += _judged(finder, article, labels[article.id], complete=False)
    for article, spans in _invented():
        found += _judged(finder, article, spans, complete=True)
    return found


def _judged(finder: CandidateFinder, article: TrainingText, spans: list[Span], *, complete: bool) -> Iterator[Example]:
    """Where labels are not `complete`, a candidate that no label touches is left out."""
    candidates = finder.find(article.text, article.year)
    described = features(article.text, candidates, article.year, article.language)
    for candidate, signs in zip(candidates, described, strict=True):
        touching = [span.agency for span in spans if span.start < candidate.end and candidate.start < span.end]
        if touching or complete:
            tags = {study_tag(agency) for agency in touching if agency}
            yield Example(article, candidate, signs, "" in touching or study_tag(candidate.name.agency) in tags)


def _invented() -> Iterator[tuple[TrainingText, list[Span]]]:
    lines = (FOLDER / "examples.txt").read_text(encoding="utf-8").splitlines()
    for number, line in enumerate(lines):
        if not line.startswith("#"):
            year, marked = line.split(" ", 1)
            spans = [
                Span(found.start() - 4 * before, found.end() - 4 * (before + 1), AGENCY_LABEL)
                for before, found in enumerate(_MARKED.finditer(marked))
            ]
            yield TrainingText(f"invented-{number}", int(year), None, _MARKED.sub(r"\1", marked), "invented"), spans
