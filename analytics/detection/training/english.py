"""American front pages: what OCR makes of each letter, and the score on those held back."""

import tarfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

import pandas as pd

from analytics.detection.detector import Detector
from analytics.detection.english.bylines import byline_lines, comparable
from analytics.detection.english.misprints import ANY, Misprints, as_ascii
from analytics.detection.english.signs import dateline_follows
from analytics.detection.scoring import with_rates
from analytics.detection.training.articles import TrainingText
from analytics.detection.training.examples import model_labels

_FIRST_DAY_HELD_BACK = "19160716"
_ROUNDS, _LEAST_LOG_ODDS, _MOST_SPARE = 3, 15, 4


def pages(shared: Path) -> Iterator[TrainingText]:
    """The front pages of `us-1916`, with ids such as 19160601-sn83045487-ed-1_seq-1."""
    with tarfile.open(shared / "us-1916" / "june-july.tar.gz") as archive:
        for member in archive:
            path = PurePosixPath(member.name)
            if path.suffix == ".txt" and (content := archive.extractfile(member)):
                yield TrainingText(f"{path.parent.name}-{path.stem}", 1916, None, content.read().decode(), "us-1916")


def is_held_back(page_id: str) -> bool:
    """The last 16 days, and a quarter of the titles, were not read while the rules were written."""
    day, title = page_id.split("-")[:2]
    return day >= _FIRST_DAY_HELD_BACK or zlib.crc32(title.encode()) % 4 == 0


def count_misprints(texts: list[str]) -> Counter[tuple[str, str]]:
    """Bylines need no labels, since their wording is known.

    Each round aligns the sure ones by the counts of the round before, and so reaches worse ones.
    """
    usual = Counter((ANY, read) for text in texts for read in as_ascii(text[2000:2500]).replace("\n", " "))
    counts = usual
    for _ in range(_ROUNDS):
        misprints, counts = Misprints(counts), usual.copy()
        for text in texts:
            # Repeats of one reading on a page count once.
            for printed, line in set(_sure_bylines(text, misprints)):
                counts.update(misprints.align(printed, line).pairs(printed, line))
    return counts


def _sure_bylines(text: str, misprints: Misprints) -> Iterator[tuple[str, str]]:
    for found in byline_lines(text, misprints):
        whole = found.spare <= _MOST_SPARE and found.weakest > -3
        if whole and found.log_odds >= _LEAST_LOG_ODDS and dateline_follows(text, found.end):
            line = text[text.rfind("\n", 0, found.start) + 1 : text.find("\n", found.end)]
            yield found.wording.text, comparable(line)


def held_back_score(texts: Iterable[TrainingText], detector: Detector) -> pd.DataFrame:
    """A credit is right if it overlaps a label of its agency. The study's tags would merge INS with others."""
    labels, counts = model_labels("english_labels.csv"), Counter[str]()
    for page in texts:
        if page.id in labels:
            waiting = [span for span in labels[page.id] if span.agency]
            for credit in detector.find(page.text, page.year):
                same = (span for span in waiting if span.agency == credit.agency)
                hit = next((span for span in same if span.start < credit.end and credit.start < span.end), None)
                counts["right" if hit else "false"] += 1
                waiting = [span for span in waiting if span is not hit]
            counts["missed"] += len(waiting)
    return with_rates(pd.DataFrame([{outcome: counts[outcome] for outcome in ("right", "false", "missed")}]))
