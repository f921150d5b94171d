"""How far the people who labelled a sample agree, and where they do not."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

import pandas as pd

from analytics.corpus import Corpus
from analytics.corpus.decisions import Row
from analytics.names import agency_label, tidy
from analytics.review.credits import date_of, passage, title_of
from analytics.review.labels import Label, Labels, dispatch_text
from analytics.review.sample import Sample

_SHOWN = 60


def alpha(units: Iterable[Sequence[Hashable]]) -> float | None:
    """Krippendorff's alpha for nominal values, given for each unit. None if no two values differ."""
    paired = [Counter(values) for values in units if len(values) > 1]
    observed = sum(_unlike_pairs(unit) / (unit.total() - 1) for unit in paired)
    everything = sum(paired, Counter())
    expected = _unlike_pairs(everything)
    return 1 - (everything.total() - 1) * observed / expected if expected else None


def _unlike_pairs(values: Counter[Hashable]) -> int:
    return values.total() ** 2 - sum(times**2 for times in values.values())


def agreement(items: list[Row], labels: Labels) -> tuple[int, float | None]:
    """How many items several people have labelled, and alpha. A dispatch's value is the agencies of its credits."""
    units = [list(map(_value, _given(item, labels).values())) for item in items]
    return sum(len(values) > 1 for values in units), alpha(units)


def disagreements(stored: Corpus, sample: Sample, labels: Labels) -> pd.DataFrame:
    """In plain words, with a column for each person."""
    rows = []
    for item in (*sample.credits, *sample.dispatches):
        given = _given(item, labels)
        if len(set(map(_value, given.values()))) > 1:
            about = {"Where": f"{title_of(stored, item)}, {date_of(item)}", "Passage": _shortly(stored, item)}
            rows.append(about | {f"{who} says": f"{_value(one)} ({one.confidence})" for who, one in given.items()})
    return pd.DataFrame(rows).fillna("")


def _shortly(stored: Corpus, item: Row) -> str:
    if "detected" in item:
        return tidy(dispatch_text(stored, item)[: 2 * _SHOWN]) + "…"
    text, start, end = passage(stored, item)
    return tidy(f"{text[:start][-_SHOWN:]}⟦{text[start:end]}⟧{text[end:][:_SHOWN]}")


def _given(item: Row, labels: Labels) -> dict[str, Label]:
    return {person: own[item["item"]] for person, own in labels.items() if item["item"] in own}


def _value(label: Label) -> str:
    agencies = [label.answer] if isinstance(label.answer, str) else [agency for _, _, agency in label.answer]
    return ", ".join(sorted(map(agency_label, filter(None, agencies)))) or "no credit"
