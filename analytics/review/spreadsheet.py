"""The sample as a spreadsheet for one person to fill in, and their answers read back."""

from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from analytics.corpus import Corpus
from analytics.corpus.decisions import REJECTED, Row
from analytics.errors import SourceError
from analytics.files.archives import InputFile
from analytics.files.columns import match_columns
from analytics.files.formats import sheets_of
from analytics.files.sheet import FAULT, ROW, Sheet
from analytics.files.spreadsheets import labelled, to_xlsx
from analytics.names import agency_label, fold, tidy
from analytics.review.credits import date_of, passage, title_of
from analytics.review.labels import (
    CONFIDENCES,
    Label,
    dispatch_text,
    known_as,
    labels_of,
    read_agency,
    read_spans,
    save_labels,
    spans_in_words,
)
from analytics.review.sample import Sample

_COLUMNS = {name: (name,) for name in ("Reference", "Answer", "Confidence", "Name")}
_YES = {"yes", "y", "oui", "o", "ja", "j", "true", "vrai", "wahr", "1", "ok", "right", "correct", "accept"}
_NO = {"no", "n", "non", "nein", "false", "faux", "falsch", "0", "none", "wrong", "reject"}
_SURE, _FAIRLY, _UNSURE = CONFIDENCES
_CONFIDENCES = {
    fold(word): confidence
    for confidence, words in {
        _SURE: ("", "certain", "high", "sûr", "sûre", "sicher"),
        _FAIRLY: ("fairly", "medium", "probable", "assez sûr", "ziemlich sicher"),
        _UNSURE: ("not sure", "uncertain", "low", "incertain", "pas sûr", "unsicher"),
    }.items()
    for word in (confidence, *words)
}
# Excel cuts a cell at 32,767 characters.
_CELL = 30_000
_ABOUT = {
    "Credits": "Is the part between ⟦ and ⟧ a credit to the agency detected? Answer yes, no, or the right agency.",
    "Dispatches": "List every credit as printed, as in “Reuter; Hvas = Havas”. Answer yes if those detected are all "
    "and are right, or none if there is no credit.",
    "Confidence": "sure, fairly sure or unsure. Empty means sure.",
    "Name": "Yours; once is enough. Leave the column Reference as it is. Rows without an answer are passed over.",
}


def to_spreadsheet(stored: Corpus, sample: Sample, person: str = "") -> bytes:
    """It holds this person's answers so far, and nobody else's."""
    labels = labels_of(stored)
    own, rows = labels.get(known_as(labels, person), {}), []
    for item in (*sample.credits, *sample.dispatches):
        if "detected" in item:
            question, text = "Which credits are in it?", dispatch_text(stored, item)
            detected = spans_in_words(stored, item, item["detected"])
        else:
            words, start, end = passage(stored, item)
            question, text = "Is this credit right?", f"{words[:start]}⟦{words[start:end]}⟧{words[end:]}"
            detected = agency_label(item["agency"])
        label, text = own.get(item["item"]), tidy(text)
        rows.append(
            {
                "Newspaper": title_of(stored, item),
                "Date": date_of(item),
                "Text": text[:_CELL],
                "Question": question,
                "Detected": detected,
                "Answer": _written(stored, item, label) if label else "",
                "Confidence": label.confidence if label else "",
                "Name": person,
                "Reference": item["item"],
                **{f"Text, part {at // _CELL + 1}": text[at : at + _CELL] for at in range(_CELL, len(text), _CELL)},
            }
        )
    return to_xlsx({"Sample": labelled(pd.DataFrame(rows), stored.description.simulated)}, _ABOUT)


def read_spreadsheet(stored: Corpus, sample: Sample, file: InputFile) -> dict[str, int]:
    """Store all of a file's answers or, if one is unclear, none. Returns how many each person gave."""
    items = {item["item"].casefold(): item for item in (*sample.credits, *sample.dispatches)}
    earlier = labels_of(stored)
    given: dict[str, dict[str, Label]] = defaultdict(dict)
    for where, name, cells in (row for sheet in sheets_of(file, _COLUMNS) for row in _answered(sheet)):
        person = known_as([*earlier, *given], name)
        try:
            if not (item := items.get(cells["Reference"].casefold())):
                raise SourceError("Its reference is not in the present sample.")
            label = _label(stored, item, cells, earlier.get(person, {}).get(item["item"]))
            if given[person].setdefault(item["item"], label) != label:
                raise SourceError(f"{person} has answered this differently in an earlier row.")
        except SourceError as error:
            raise SourceError(f"{where}: {error} Nothing was read from this file.") from error
    if not given:
        raise SourceError(f"{file.name} has no answers. It needs the columns Reference, Name and Answer, filled in.")
    for person, labels in given.items():
        save_labels(stored, person, labels)
    return {person: len(labels) for person, labels in given.items()}


def _answered(sheet: Sheet) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Each answered row's place, person and cells. A name holds until the next one."""
    columns = match_columns(sheet.columns, _COLUMNS)
    if not {"Reference", "Answer"} <= columns.keys():
        return
    rows = [row for batch in sheet.batches(columns.values()) for row in batch.to_pylist()]
    cells = [{name: row.get(columns.get(name), "").strip() for name in _COLUMNS} for row in rows]
    person = next((one["Name"] for one in cells if one["Name"]), "")
    for row, one in zip(rows, cells, strict=True):
        person, where = one["Name"] or person, f"{sheet.name}, row {row[ROW]}"
        if row[FAULT]:
            raise SourceError(f"{where}: {row[FAULT]}.")
        if one["Answer"] and not person:
            raise SourceError(f"{sheet.name} does not say whose answers these are. Write that in the column Name.")
        if one["Answer"]:
            yield where, person, one


def _written(stored: Corpus, item: Row, label: Label) -> str:
    if "detected" in item:
        return spans_in_words(stored, item, label.answer)
    return "yes" if label.answer == item["agency"] else agency_label(label.answer) if label.answer else "no"


def _label(stored: Corpus, item: Row, cells: dict[str, str], earlier: Label | None) -> Label:
    typed, word = cells["Answer"], fold(cells["Answer"].removesuffix(".0"))
    if not (confidence := _CONFIDENCES.get(fold(cells["Confidence"]))) or cells["Confidence"] == "?":
        raise SourceError(f"“{cells['Confidence']}” is no confidence. Write sure, fairly sure or unsure.")
    if not word:
        raise SourceError(f"“{typed}” is no answer. Write yes, no or an agency, or leave the cell empty.")
    if earlier and typed == _written(stored, item, earlier):
        return Label(earlier.answer, confidence)
    if "detected" in item:
        spans = item["detected"] if word in _YES else [] if word in _NO else read_spans(stored, item, typed)
        return Label(spans, confidence)
    return Label(
        item["agency"] if word in _YES else REJECTED if word in _NO else read_agency(stored, typed), confidence
    )
