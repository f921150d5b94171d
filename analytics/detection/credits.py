"""The detector as an annotator."""

from functools import partial

import pandas as pd

from analytics.corpus.schema import arrow_schema
from analytics.detection.detector import Credit, Detector
from analytics.files.passages import context_of
from analytics.reading.dispatches import cut
from analytics.reading.roles import role_of
from analytics.sources.runner import Annotate, Annotator


def credit_annotator(agencies: pd.DataFrame | None = None, *, with_roles: bool = True) -> Annotator:
    columns = {name: arrow_schema("mentions").field(name).type for name in (*Credit._fields, "context", "role")}
    return Annotator(
        "mentions", columns, partial(_start, agencies, with_roles), "" if agencies is None else agencies.to_csv()
    )


def _start(agencies: pd.DataFrame | None, with_roles: bool) -> Annotate:
    detector = Detector(agencies)
    return lambda article: [
        (
            *credit,
            context_of(article.text, credit.start, credit.end),
            role_of(article.text, credit.start, credit.end, cut(article.text)) if with_roles else None,
        )
        for credit in detector.find(article.text, article.date.year if article.date else None, article.language)
    ]
