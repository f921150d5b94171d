"""What a handout says, as plain text and charts. Every format sets out the same."""

import dataclasses
import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from analytics import __version__
from analytics.corpus import open_corpus
from analytics.corpus.merged import by_member
from analytics.errors import WireAtlasError
from analytics.exports.citation import Citation
from analytics.exports.printing import PrintStyle, caption, translation_note
from analytics.exports.tables import plain_table
from analytics.figures.chart import Chart
from analytics.published import is_the_study
from analytics.studies import KeptView, Study
from analytics.studies.study import one_line, paragraphs
from analytics.views.blocks import Reader
from analytics.views.studies.kept import change_words, show
from analytics.wording import in_language, say, sentences
from analytics.wording.groups import about_grouping, definitions
from analytics.wording.selections import grouping_name

_MOST_ROWS, _LONGEST_QUOTATION, _BEFORE_A_HIT = 30, 4_000, 600


class Section(NamedTuple):
    """One kept view. Without a label it could not be shown, and the warning says why."""

    heading: str
    notes: list[str]
    warning: str = ""
    finding: str = ""
    # "Figure 2", and what follows it.
    label: str = ""
    caption: str = ""
    citation: str = ""
    chart: Chart | None = None
    # In place of a picture: a table with its headings, or an article's paragraphs.
    rows: tuple[tuple[str, ...], ...] = ()
    quotation: tuple[str, ...] = ()


@dataclass(frozen=True)
class Handout:
    corpus: str
    study: Study
    style: PrintStyle
    title: str
    byline: str
    introduction: list[str]
    sections: list[Section]
    # Methods and citations, each under its heading.
    appendices: dict[str, list[str]]


def handout(corpus: str, study: Study, style: PrintStyle, *, visitor: bool = False, site: str = "") -> Handout:
    """`site` is the dashboard's own address, with which the links then begin."""
    if not study.views:
        raise WireAtlasError("This study has no view yet.")
    style, counts = dataclasses.replace(style, title="caption"), Counter[str]()
    with in_language(style.language):
        sections = [_section(corpus, view, style, counts, visitor, site) for view in study.views]
        charts = [section.chart for section in sections if section.chart]
        simulated = any(chart.simulated for chart in charts)
        byline = " · ".join(filter(None, [one_line(study.author), say("handout.date", day=date.today())]))
        appendices = {
            say("handout.methods"): _methods(corpus, sections, style),
            say("handout.citations"): [f"{one.label}. {one.citation}" for one in sections if one.label],
        }
        introduction = [say("handout.simulated")] * simulated + paragraphs(study.introduction)
    return Handout(corpus, study, style, one_line(study.title), byline, introduction, sections, appendices)


def file_name(study: Study) -> str:
    return "-".join(re.findall(r"\w+", study.title.lower())).encode()[:120].decode(errors="ignore") or "study"


def _section(corpus: str, view: KeptView, style: PrintStyle, counts: Counter[str], visitor: bool, site: str) -> Section:
    notes = paragraphs(view.note)
    try:
        shown = show(corpus, view, visitor=visitor, language=style.language, site=site)
        changed = change_words(view, shown if style.language == "en" else show(corpus, view, visitor=visitor))
    except WireAtlasError as problem:
        return Section(one_line(view.label), notes, one_line(say("handout.not_shown", why=problem)))
    kind = "text" if isinstance(shown, Reader) else "figure" if shown.drawing else "table"
    counts[kind] += 1
    label = say(f"handout_label.{kind}", number=counts[kind])
    section = Section(one_line(view.heading or shown.title), notes, changed, label=label)
    if isinstance(shown, Reader):
        words, citation = one_line(f"{shown.title}. {shown.caption}"), one_line(shown.citation)
        return section._replace(caption=words, citation=citation, quotation=_quotation(shown))
    # The methods spell out a grouping, once.
    citation = dataclasses.replace(Citation.of(shown, site + view.link(corpus)), grouping="").text()
    rows, more = ((), "") if shown.drawing else _rows(shown)
    return section._replace(
        finding=one_line(shown.finding),
        caption=one_line(sentences(caption(shown, style), more)),
        citation=one_line(citation),
        chart=shown,
        rows=rows,
    )


def _rows(chart: Chart) -> tuple[tuple[tuple[str, ...], ...], str]:
    table = plain_table(chart)
    rows = [table.columns, *table.head(_MOST_ROWS).to_numpy(object, na_value="").tolist()]
    more = say("handout.first_rows", shown=_MOST_ROWS, rows=len(table)) if len(table) > _MOST_ROWS else ""
    return tuple(tuple(one_line(str(cell)) for cell in row) for row in rows), more


def _quotation(article: Reader) -> tuple[str, ...]:
    """An article may be a whole page; then the part at the first hit of the search, or else its beginning."""
    text, hits = article.text, [start for start, _, agency in article.marks if not agency]
    if len(text) > _LONGEST_QUOTATION:
        start = text.rfind(" ", 0, max(min(hits, default=0) - _BEFORE_A_HIT, 0)) + 1
        rest = text[start:]
        cut = rest[:_LONGEST_QUOTATION].rsplit(" ", 1)[0] + " […]" if len(rest) > _LONGEST_QUOTATION else rest
        text = "[…] " * bool(start) + cut
    return tuple(paragraphs(text))


def _methods(name: str, sections: list[Section], style: PrintStyle) -> list[str]:
    charts = [section.chart for section in sections if section.chart]
    data = [Citation.of(chart).data() for chart in charts] or [Citation("", "", open_corpus(name)).data()]
    detected = any(chart.corpus is None or is_the_study(chart.corpus) for chart in charts)
    main = sentences(
        say("handout.made", version=__version__),
        *(f"{line}." for line in dict.fromkeys(data)),
        say("handout.mention"),
        say("handout.detected") * detected,
        say("handout.set_aside") * any(chart.corpus for chart in charts),
    )
    # Where groups stand in place of their members, a chart's corpus no longer knows those.
    members = (by_member(chart.corpus, chart.selection) for chart in charts if chart.corpus)
    about_groups = dict.fromkeys(
        sentences(
            say("groups.cited", name=grouping_name(grouping), checksum=grouping.checksum),
            *definitions(corpus, grouping),
            about_grouping(grouping),
        )
        for corpus, selection in members
        if (grouping := selection.grouping)
    )
    translated = sentences(note, say("handout.notes_as_written")) if (note := translation_note(style.language)) else ""
    return [one_line(text) for text in (main, *about_groups, translated) if text]
