"""The two steps after a survey of the files, which the page and the command share."""

from dataclasses import replace as changed

from analytics.corpus import Corpus
from analytics.corpus.tables import Progress
from analytics.sources.tables.draft import Draft
from analytics.sources.tables.packages import Package
from analytics.sources.tables.survey import Survey


def understand(found: Survey, progress: Progress = lambda fraction, step: None) -> Draft | Package:
    """Read the tables. An unchanged export needs no understanding."""
    return found.package or Draft(found, progress)


def save(
    understood: Draft | Package,
    name: str,
    *,
    title: str = "",
    credit: str = "",
    replace: bool = False,
    progress: Progress = lambda fraction, step: None,
) -> Corpus:
    own = understood.description
    description = changed(own, title=title or own.title or name, credit=credit or own.credit)
    return understood.save(name, description, replace=replace, progress=progress)
