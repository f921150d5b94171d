"""Precision, recall and F1 against labelled documents, after the HIPE campaign (Ehrmann et al. 2020)."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import pandas as pd

from analytics.corpus.schema import UNKNOWN
from analytics.names import study_tag
from analytics.sources.hipe import AGENCY_LABEL, Document

GROUPS = ("all", "language", "agency", "decade", "noise")
MATCHES = ("strict", "fuzzy", "article", "article agency")
_NOISE_LEVELS = ((0, "none"), (0.1, "up to 0.1"), (0.3, "0.1 to 0.3"), (float("inf"), "over 0.3"))


class Prediction(NamedTuple):
    """A claimed credit, by character offsets into the document's text."""

    start: int
    end: int
    agency: str


class _Mention(NamedTuple):
    first: int
    last: int
    tag: str
    noise: float | None = None

    def touches(self, other: "_Mention") -> bool:
        return self.first <= other.last and other.first <= self.last


def distinct(documents: Iterable[Document]) -> list[Document]:
    """The first of each document that occurs more than once."""
    first: dict[str, Document] = {}
    for document in documents:
        first.setdefault(document.id, document)
    return list(first.values())


def score(documents: Iterable[Document], predicted: Mapping[str, Iterable[Prediction]]) -> pd.DataFrame:
    """One row per kind of match and group, with counts, precision, recall and F1.

    A prediction covers every token that it touches. A `strict` match has the same tokens and agency; a `fuzzy` one
    shares a token and has the same agency. `article` asks whether an article credits any agency, and
    `article agency` which ones. Where the labels name no agencies, any agency matches.
    """
    documents = distinct(documents)
    named = {bool(span.agency) for document in documents for span in document.spans if span.agency is not None}
    counts: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for document in documents:
        labelled = [(s.start, s.end, s.agency, s.noise) for s in document.spans if s.agency is not None]
        gold = _mentions(document, labelled, named != {False})
        claimed = _mentions(document, [(*p, None) for p in predicted.get(document.id, ())], named != {False})
        decade = UNKNOWN if document.year is None else f"{document.year // 10 * 10}s"
        of_document = {"all": "all", "language": document.language or UNKNOWN, "decade": decade}
        for match, outcome, of_mention in _outcomes(gold, claimed):
            for group, value in (of_document | of_mention).items():
                counts[match, group, value][outcome] += 1
    order = sorted(counts, key=lambda row: (MATCHES.index(row[0]), GROUPS.index(row[1]), row[2].lower()))
    rows = [(*row, *(counts[row][outcome] for outcome in ("right", "false", "missed"))) for row in order]
    return with_rates(pd.DataFrame(rows, columns=["match", "by", "group", "right", "false", "missed"]))


def score_places(documents: Iterable[Document], predicted: Mapping[str, Iterable[tuple[int, int]]]) -> pd.DataFrame:
    """Like `score`, for the places of the second column: `strict` and `fuzzy` matches, by language and decade."""
    as_credits = [one._replace(spans=[span._replace(label=AGENCY_LABEL) for span in one.places]) for one in documents]
    claims = {name: [Prediction(start, end, "") for start, end in spans] for name, spans in predicted.items()}
    scores = score(as_credits, claims)
    return scores[scores["match"].isin(MATCHES[:2]) & (scores["by"] != "agency")].reset_index(drop=True)


def headline(scores: pd.DataFrame) -> str:
    """The overall scores, a line for each kind of match."""
    overall = scores[scores["by"] == "all"].set_index("match")[["precision", "recall", "f1"]]
    return overall.rename_axis(None).rename(columns={"f1": "F1"}).to_string(float_format="%.3f", na_rep="–")


def with_rates(table: pd.DataFrame) -> pd.DataFrame:
    """Add precision, recall and F1 to counts of `right`, `false` and `missed`. A rate of nothing is left empty."""
    right = table["right"].astype(float)
    return table.assign(
        precision=right / (right + table["false"]),
        recall=right / (right + table["missed"]),
        f1=2 * right / (2 * right + table["false"] + table["missed"]),
    )


def _mentions(document: Document, spans: list[tuple[int, int, str, float | None]], named: bool) -> list[_Mention]:
    """Spans as runs of tokens. A token has one label, so of two spans on one token the first counts."""
    starts, ends = zip(*document.tokens, strict=True) if document.tokens else ((), ())
    mentions: list[_Mention] = []
    for start, end, agency, noise in sorted(spans, key=lambda span: span[:2]):
        first, last = bisect_right(ends, start), bisect_left(starts, end) - 1
        if not mentions or (first, last) != mentions[-1][:2]:
            mentions.append(_Mention(first, last, study_tag(agency) if named else "any", noise))
    return mentions


def _outcomes(gold: list[_Mention], claimed: list[_Mention]) -> Iterator[tuple[str, str, dict[str, str]]]:
    for match in ("strict", "fuzzy"):
        waiting = list(gold)
        for claim in claimed:
            fitting = (g for g in waiting if g.tag == claim.tag and (g[:2] == claim[:2] or match == "fuzzy"))
            hit = next((mention for mention in fitting if mention.touches(claim)), None)
            if hit:
                waiting.remove(hit)
            # Only labels record noise: a false hit takes that of the label under it, or else counts as clean.
            beneath = hit or next((mention for mention in gold if mention.touches(claim)), claim)
            yield match, "right" if hit else "false", {"agency": claim.tag, "noise": _level(beneath.noise)}
        for mention in waiting:
            yield match, "missed", {"agency": mention.tag, "noise": _level(mention.noise)}
    if gold or claimed:
        yield "article", _outcome(bool(gold), bool(claimed)), {}
    true_tags, claimed_tags = {mention.tag for mention in gold}, {mention.tag for mention in claimed}
    for tag in true_tags | claimed_tags:
        yield "article agency", _outcome(tag in true_tags, tag in claimed_tags), {"agency": tag}


def _outcome(true: bool, claimed: bool) -> str:
    return "missed" if not claimed else "right" if true else "false"


def _level(noise: float | None) -> str:
    return next(name for most, name in _NOISE_LEVELS if (noise or 0) <= most)
