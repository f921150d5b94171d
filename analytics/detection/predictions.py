"""Predictions for labelled documents: the detector's, or those in a file."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from analytics.detection.detector import Detector
from analytics.detection.scoring import Prediction, distinct
from analytics.errors import SourceError
from analytics.files.archives import InputFile, unpack
from analytics.files.columns import match_columns
from analytics.files.formats import sheets_of, table_format
from analytics.files.sheet import FAULT, ROW, Sheet
from analytics.names import fold
from analytics.sources.column_names import COLUMN_NAMES
from analytics.sources.hipe import Document, read_hipe

_NEEDED = ("article_id", "agency", "start", "end")

Predictions = dict[str, list[Prediction]]


def detected(documents: list[Document], detector: Detector) -> Predictions:
    return {
        document.id: [
            Prediction(credit.start, credit.end, credit.agency)
            for credit in detector.find(document.text, document.year, document.language)
        ]
        for document in documents
    }


def read_predictions(path: Path, gold: list[Document]) -> Predictions:
    """The credits in a HIPE TSV file, or in a table with the columns of `wireatlas detect --out`."""
    predicted: Predictions = defaultdict(list)
    documents = {document.id: document for document in distinct(gold)}
    for file in unpack(path):
        if table_format(file).name == "hipe" or b"\tO\tO\t" in file.head(20_000):
            return _from_hipe(file, gold)
        for sheet in sheets_of(file, COLUMN_NAMES):
            if sheet.tab != "About":
                for article, prediction in _from_table(sheet, documents):
                    predicted[article].append(prediction)
    if predicted and documents.keys().isdisjoint(predicted):
        raise SourceError(f"No article in {path.name} is among the labelled documents: the ids differ.")
    return predicted


def _from_hipe(file: InputFile, gold: list[Document]) -> Predictions:
    """Labels are carried over token by token, since a system's output often lacks the spacing and the ids."""
    given = list(read_hipe(file))
    by_id = {document.id: document for document in distinct(given)}
    if any(document.id in by_id for document in gold):
        pairs = [([document], [by_id[document.id]]) for document in distinct(gold) if document.id in by_id]
    else:
        pairs = [(gold, given)]
    predicted: Predictions = {}
    for labelled, claimed in pairs:
        places = [(number, *token) for number, document in enumerate(labelled) for token in document.tokens]
        if len(places) != sum(len(document.tokens) for document in claimed):
            where = labelled[0].id if len(labelled) == 1 else "the file"
            raise SourceError(
                f"{file.name} does not have the same tokens as the labels: their numbers differ in {where}."
            )
        found: dict[int, list[Prediction]] = defaultdict(list)
        for first, last, agency in _token_spans(claimed):
            found[places[first][0]].append(Prediction(places[first][1], places[last][2], agency))
        for number, document in enumerate(labelled):
            predicted.setdefault(document.id, found[number])
    return predicted


def _token_spans(documents: list[Document]) -> Iterator[tuple[int, int, str]]:
    """Each agency label's first and last token, counted through all the documents."""
    passed = 0
    for document in documents:
        firsts, lasts = ({token[side]: at for at, token in enumerate(document.tokens, passed)} for side in (0, 1))
        yield from ((firsts[s.start], lasts[s.end], s.agency) for s in document.spans if s.agency is not None)
        passed += len(document.tokens)


def _from_table(sheet: Sheet, documents: dict[str, Document]) -> Iterator[tuple[str, Prediction]]:
    columns = match_columns(sheet.columns, COLUMN_NAMES)
    if missing := [name for name in _NEEDED if name not in columns]:
        raise SourceError(f"{sheet.name} is neither HIPE TSV nor a table of credits: it lacks {', '.join(missing)}.")
    for batch in sheet.batches(columns.values()):
        for row in batch.to_pylist():
            article, agency, start, end = (row[columns[name]].strip() for name in _NEEDED)
            where = f"{sheet.name}, row {row[ROW]}"
            start, end = start.removesuffix(".0"), end.removesuffix(".0")
            if row[FAULT] or not (start.isdecimal() and end.isdecimal() and int(start) < int(end)):
                raise SourceError(
                    f"{where}: {row[FAULT] or 'start and end must be whole numbers, with end after start'}."
                )
            prediction = Prediction(int(start), int(end), agency)
            if article in documents:
                _check_offsets(documents[article], prediction, row.get(columns.get("surface"), ""), where)
            if agency.lower().rpartition(".")[2] != "articleauthor":
                yield article, prediction


def _check_offsets(document: Document, prediction: Prediction, surface: str, where: str) -> None:
    """Offsets into some other copy of the text would silently score zero."""
    there = document.text[prediction.start : prediction.end]
    if prediction.end > len(document.text) or (surface and fold(surface) != fold(there)):
        raise SourceError(
            f"{where}: the labelled text has “{there}” at these offsets. Offsets must count the characters of the "
            "tokens joined by spaces, with none after a token marked NoSpaceAfter."
        )
