"""The choice of measure and period, limited to what the corpus can support."""

from analytics.corpus import Corpus
from analytics.figures.timeline import Measure
from analytics.figures.trends import MEASURES
from analytics.trends import natural_period
from pages.components import address

_LABELS = {"rate": "Rate", "issue": "Per issue", "share": "Share", "count": "Count", "articles": "Articles"}


def choose_measure(corpus: Corpus | None, *wanted: str) -> Measure:
    """Offer the wanted measures; the first that the corpus supports is the default."""
    supported = {"rate": corpus and corpus.has_words, "issue": corpus and corpus.has_issues}
    options = {name: _LABELS[name] for name in wanted if supported.get(name, True)}
    return MEASURES[address.choice("Measure", "measure", options)]


def choose_period(corpus: Corpus) -> str:
    options = {"decade": "Decade", "year": "Year", **({"month": "Month"} if corpus.has_months else {})}
    return address.choice("By", "by", options, natural_period(corpus))
