"""Keep a view, show it again, and tell whether its numbers are still the same."""

import hashlib
from datetime import date
from functools import lru_cache

from msgspec.structs import replace

from analytics.corpus import open_corpus
from analytics.errors import NotLoadedError, SelectionError, WireAtlasError
from analytics.figures.chart import Chart
from analytics.studies.store import new_id
from analytics.studies.study import LONGEST_HEADING, LONGEST_NOTE, KeptView, address_of
from analytics.views.address import Address
from analytics.views.blocks import Notice, Reader, with_drawers_open
from analytics.views.context import read_context
from analytics.views.visits import PAGES, blocks_of
from analytics.wording import in_language, say

Shown = Chart | Reader


def keep(corpus: str, page: str, parameters: dict[str, list[str]], like: Shown | None = None) -> KeptView:
    """The chart or article at an address: the first, or the one that is `like` what is on screen."""
    view = KeptView(new_id(), address_of(page, parameters))
    found = _all_shown(corpus, view, visitor=False, strict=False)
    alike = [place for place, one in enumerate(found) if like is None or _name(one) == _name(like)]
    if not alike:
        raise SelectionError("This chart cannot be kept, since it has no address of its own.")
    return as_it_is(replace(view, chart=alike[0]), found[alike[0]])


def as_it_is(view: KeptView, shown: Shown) -> KeptView:
    """The view with today's numbers as those to compare with. `shown` is in English."""
    finding = shown.finding[:LONGEST_NOTE] if isinstance(shown, Chart) else ""
    title = shown.title[:LONGEST_HEADING]
    return replace(view, kept=date.today(), title=title, finding=finding, checksum=checksum(shown))


def show(corpus: str, view: KeptView, *, visitor: bool, language: str = "en", site: str = "") -> Shown:
    """A filter that the corpus can no longer apply is an error, or the note would stand under another view."""
    with in_language(language):
        found = _all_shown(corpus, view, visitor=visitor, site=site)
    if view.chart >= len(found):
        raise SelectionError("This view no longer has the chart that was kept.")
    return found[view.chart]


def _all_shown(corpus: str, view: KeptView, *, visitor: bool, strict: bool = True, site: str = "") -> list[Shown]:
    if view.page not in PAGES:
        raise SelectionError(f"“{view.page[:60]}” is not a page of Wire Atlas that a study can show.")
    sidebar, address = (Address(view.parameters(corpus), site + view.page) for _ in range(2))
    blocks = blocks_of(view.page, address, read_context(sidebar, open_corpus(corpus), visitor=visitor))
    if strict and (problems := sidebar.problems + address.problems):
        raise SelectionError(problems[0].removesuffix(" That part of the link is ignored."))
    if found := [block for block in with_drawers_open(blocks) if isinstance(block, Chart | Reader)]:
        return found
    notice = next((block for block in blocks if isinstance(block, Notice)), Notice("This view has no chart."))
    raise (NotLoadedError if notice.needs_impresso else SelectionError)(notice.text)


def _name(shown: Shown) -> tuple[str, str]:
    return shown.title, shown.note if isinstance(shown, Chart) else shown.caption


def checksum(shown: Shown) -> str:
    """Of what is drawn and what the sentence cites, to nine digits; or of an article's text and credits."""
    if isinstance(shown, Reader):
        lines = [shown.text, *(f"{start} {end} {label}" for start, end, label in shown.marks)]
    else:
        drawn = dict.fromkeys([*shown.keys, *(measure.column for measure in shown.values)])
        tables = [shown.table[[name for name in drawn if name in shown.table]] if shown.values else shown.table]
        tables += [] if shown.summary is None else [shown.summary.select_dtypes("number")]
        lines = [
            line
            for table in tables
            for line in table.to_csv(index=False, header=False, float_format="%.9g").splitlines()
        ]
    return hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()[:16]


def change_words(view: KeptView, shown: Shown) -> str:
    """Empty if nothing has changed. `shown` is in English; the words are in the language in force."""
    if not (view.checksum and view.kept) or checksum(shown) == view.checksum:
        return ""
    return say("study.changed" if isinstance(shown, Chart) else "study.article_changed", day=view.kept)


def state_of(corpus: str, view: KeptView, *, visitor: bool) -> str:
    """For a list of views: that its numbers have changed, why it cannot be shown, or nothing."""
    opened = open_corpus(corpus)
    return _state_of(corpus, (opened.checksum, opened.decisions), replace(view, heading="", note=""), visitor)


@lru_cache(maxsize=1000)
def _state_of(corpus: str, version: tuple[str, int], view: KeptView, visitor: bool) -> str:
    try:
        return change_words(view, show(corpus, view, visitor=visitor)) if view.checksum else ""
    except WireAtlasError as problem:
        return str(problem)
