"""One person's labels as HIPE TSV."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from analytics.corpus import Corpus
from analytics.corpus.decisions import Row
from analytics.names import tidy
from analytics.review.credits import date_of, passage
from analytics.review.labels import Label, Span, dispatch_text
from analytics.review.sample import Sample, detected_in

_HEADER = (
    "TOKEN NE-COARSE-LIT NE-COARSE-METO NE-FINE-LIT NE-FINE-METO NE-FINE-COMP NE-NESTED NEL-LIT NEL-METO MISC"
).replace(" ", "\t")
_TOKEN = re.compile(r"\w+|\S")


def to_hipe(stored: Corpus, sample: Sample, labels: Mapping[str, Label]) -> bytes:
    """A document for each dispatch read in full, and one for the passage around each other checked credit."""
    lines = [_HEADER]
    read = [dispatch for dispatch in sample.dispatches if dispatch["item"] in labels]
    for dispatch in read:
        first = dispatch["start"]
        spans = [(start - first, end - first, agency) for start, end, agency in labels[dispatch["item"]].answer]
        lines += _document(dispatch, dispatch_text(stored, dispatch), spans)
    checked = [one for one in sample.credits if one["item"] in labels and not any(_is_in(one, d) for d in read)]
    detected = detected_in(stored, checked)
    for credit in checked:
        text, start, end = _alone(stored, credit, detected)
        if start < end:
            agency = labels[credit["item"]].answer
            lines += _document(credit, text, [(start, end, agency)] if agency else [])
    return "\n".join([*lines, ""]).encode()


def _is_in(credit: Row, dispatch: Row) -> bool:
    same = credit["article_key"] == dispatch["article_key"]
    return same and any(start == credit["start"] for start, _, _ in dispatch["detected"])


def _alone(stored: Corpus, credit: Row, detected: list[Row]) -> tuple[str, int, int]:
    """The passage stops short of other detected credits, which nobody has judged and which would count as false."""
    text, start, end = passage(stored, credit)
    others = [one for one in detected if one["article_key"] == credit["article_key"] and credit["start"] is not None]
    shift = start - (credit["start"] or 0)
    first = max([0, *(one["end"] + shift for one in others if one["end"] <= credit["start"])])
    last = min([len(text), *(one["start"] + shift for one in others if one["start"] >= credit["end"])])
    return text[first:last], start - first, end - first


def _document(item: Row, text: str, spans: Sequence[Span]) -> Iterator[str]:
    about = {
        "document_id": f"{item['article_id'] or item['newspaper']}#{item['item']}",
        "newspaper": item["newspaper"],
        "date": date_of(item),
        "language": item["stratum"].split(" ", 1)[1],
    }
    yield from (f"# {name} = {tidy(value)}" for name, value in about.items())
    # A credit may begin or end inside a word, where OCR lost a space.
    cuts = sorted({0, len(text), *(min(edge, len(text)) for start, end, _ in spans for edge in (start, end))})
    last = None
    for token in (token for cut in pairwise(cuts) for token in _TOKEN.finditer(text, *cut)):
        span = next((span for span in spans if span[0] <= token.start() < span[1]), None)
        position, last = "I" if span == last else "B", span
        coarse, fine = (f"{position}-org", f"{position}-org.ent.pressagency.{span[2]}") if span else ("O", "O")
        spaced = text[token.end() : token.end() + 1].isspace()
        yield "\t".join([token[0], coarse, "O", fine, "O", "O", "O", "_", "_", "_" if spaced else "NoSpaceAfter"])
    yield ""
