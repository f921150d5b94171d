"""Spread simulated yearly counts over dated articles, a few newspapers at a time."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics.sources.example.press import AGENCIES, YEARS, Press

_BATCH = 400_000
# Characters between the credits of one article, where no text is invented.
APART = 400
_SHARED_ARTICLES = 0.15
# Three ways in which each language prints a credit, the first being the commonest.
_SURFACES = {
    "ATS-SDA": {"fr": ("ats", "ATS", "A.T.S."), "de": ("sda", "SDA", "S.D.A.")},
    "Reuters": {"fr": ("Reuter", "Reuters", "reuter"), "de": ("Reuter", "Reuters", "Reutcr")},
    "UP-UPI": {"fr": ("United Press", "UPI", "upi"), "de": ("United Press", "UP", "upi")},
    "SPK-SMP": {"fr": ("CPS", "cps", "C.P.S."), "de": ("spk", "SPK", "SMP")},
    "DDP-DAPD": {"fr": ("ddp", "DDP", "ddp"), "de": ("ddp", "DDP", "ddp")},
    "DNB": {"fr": ("DNB", "D. N. B.", "D.N.B."), "de": ("DNB", "D. N. B.", "DNV")},
    "ag": {"fr": ("ag.", "Ag.", "ag"), "de": ("ag.", "ag", "Ag.")},
    "unk": {"fr": ("Information", "Radio", "Inf."), "de": ("Korr.", "Inf.", "Tel.")},
}
_LANGUAGES = ("fr", "de")
_OPENING = {"fr": "Dépêche simulée (", "de": "Simulierte Meldung ("}
_CLOSING = {"fr": "). Ce texte est inventé.", "de": "). Dieser Text ist erfunden."}


def draw_mentions(press: Press, seed: int) -> pa.RecordBatchReader:
    batches = _batches(press, np.random.default_rng([seed, 1]))
    first = next(batches)
    return pa.RecordBatchReader.from_batches(first.schema, chain([first], batches))


def _batches(press: Press, random: np.random.Generator) -> Iterator[pa.RecordBatch]:
    forms = [
        (language, surface)
        for language in _LANGUAGES
        for agency in AGENCIES
        for surface in _SURFACES.get(agency, {}).get(language, (agency, agency.upper(), agency.lower()))
    ]
    surfaces = pa.array([surface for _, surface in forms])
    contexts = pa.array([_OPENING[language] + surface + _CLOSING[language] for language, surface in forms])
    starts = np.array([len(_OPENING[language]) for language, _ in forms])
    ends = starts + [len(surface) for _, surface in forms]
    languages = press.newspapers["language"].map(_LANGUAGES.index).to_numpy()
    codes = pa.array(press.newspapers["newspaper"].tolist())

    # One row per newspaper and year; a batch never splits a row, so neither does it split an article.
    rows = press.counts.reshape(-1, len(AGENCIES))
    bounds = np.flatnonzero(np.diff(rows.sum(axis=1).cumsum() // _BATCH)) + 1
    articles_so_far = 0
    for first, last in zip([0, *bounds], [*bounds, len(rows)], strict=True):
        cells = np.repeat(np.arange(first * len(AGENCIES), last * len(AGENCIES)), rows[first:last].ravel())
        cells = cells[np.argsort(cells // len(AGENCIES) + random.random(len(cells)))]
        row, agency = np.divmod(cells, len(AGENCIES))
        title, year = np.divmod(row, len(YEARS))
        opens_article = np.diff(row, prepend=-1) != 0
        opens_article |= random.random(len(row)) > _SHARED_ARTICLES
        article = opens_article.cumsum() - 1
        articles = int(opens_article.sum())
        offset = (np.arange(len(row)) - np.flatnonzero(opens_article)[article]) * APART
        form = (languages[title] * len(AGENCIES) + agency) * 3 + random.choice(3, len(row), p=[0.7, 0.2, 0.1])
        number = pc.cast(pa.array(article + articles_so_far + 1), pa.string())
        articles_so_far += articles
        yield pa.record_batch(
            {
                "newspaper": codes.take(title),
                "language": pa.array(_LANGUAGES).take(languages[title]),
                "year": YEARS[year],
                "month": random.integers(1, 13, articles)[article],
                "day": random.integers(1, 29, articles)[article],
                "agency": pa.array(AGENCIES).take(agency),
                "article_id": pc.binary_join_element_wise("simulated", number, "-"),
                "surface": surfaces.take(form),
                "start": starts[form] + offset,
                "end": ends[form] + offset,
                "context": contexts.take(form),
            }
        )
