"""A chart on a page: its title and denominator above, its table, downloads and citation below."""

import re
from typing import Any

import pandas as pd
import streamlit as st

from analytics import __version__
from analytics.citation import Citation
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.selection import parse_decade
from analytics.exports import labelled, to_csv, to_xlsx, widened
from analytics.figures.cautions import with_cautions
from analytics.figures.chart import Chart
from analytics.figures.clicks import behind, is_clickable
from analytics.published import STUDY_CREDIT
from analytics.wording import describe, source_of
from pages.components import address, prose
from pages.components.picture import picture_buttons
from pages.components.view import current_view

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_CONFIG = {"displayModeBar": False, "showSendToCloud": False}


def show(
    chart: Chart,
    key: str = "chart",
    *,
    corpus: Corpus | None = None,
    selection: Selection | None = None,
    **events: Any,
) -> Any:
    """Draw a chart of the sidebar's corpus and selection, or of those given. Each chart on a page needs its own key."""
    corpus = None if chart.published else corpus or current_view().corpus
    selection = selection or (current_view().selection if corpus else EVERYTHING)
    scope = chart.selection or (describe(corpus, selection) if corpus else "")
    if chart.cautioned:
        chart = with_cautions(chart, corpus, selection)
    leads_to_mentions = corpus is not None and corpus.has_mentions and is_clickable(chart)
    if leads_to_mentions:
        events = {"on_select": "rerun", "selection_mode": "points", **events}
    simulated = "Simulated data. " if corpus and corpus.description.simulated else ""
    hint = " Click for the mentions behind a number." if leads_to_mentions else ""
    prose.section(chart.title, f"{simulated}{scope}. {chart.note}{hint}")
    alt = f"{chart.title}. {chart.note} A table follows."
    clicked = st.plotly_chart(chart.figure, theme=None, config=_CONFIG, key=key, alt=alt, **events)
    if corpus and leads_to_mentions:
        for point in clicked.selection.points[:1]:
            if filters := behind(chart, point):
                _open_mentions(corpus, selection, filters)
    _take_away(chart.table, Citation(chart.title, scope, corpus, address.link()), key, chart)
    return clicked


def _open_mentions(corpus: Corpus, selection: Selection, filters: address.Parameters) -> None:
    for decade in filters.pop("decade", []):
        # A decade's bar holds only the selected years of it.
        first, last = parse_decade(decade)
        since, until = selection.years or (first, last)
        selection = selection.but(years=(max(first, since), min(last, until)))
    wanted = {"corpus": [corpus.name], **address.of_selection(selection), **filters}
    st.session_state["clicked_from"] = st.session_state["page"], address.parameters()
    st.switch_page("pages/mentions.py", query_params={name: value for name, value in wanted.items() if value})


def keep_wide(key: str = "chart", width: int = 600) -> None:
    """On a phone the chart with this key scrolls sideways, rather than crush its cells and labels."""
    st.html(
        f"""<style>.st-key-{key} {{ overflow: auto hidden; }} .st-key-{key} > div {{ min-width: {width}px; }}
        @media (max-width: {width}px) {{
            .st-key-{key}::before {{ content: "Swipe for the whole chart →"; font-size: 0.85rem; }} }}</style>"""
    )


def offer_table(title: str, table: pd.DataFrame, key: str) -> None:
    """The table, downloads and citation of a result that has no chart."""
    view = current_view()
    _take_away(table, Citation(title, describe(view.corpus, view.selection), view.corpus, address.link()), key, None)


def filename(title: str, corpus: Corpus | None) -> str:
    simulated = "simulated " if corpus and corpus.description.simulated else ""
    return "-".join(re.findall(r"\w+", f"{simulated}{title}".lower()))[:80]


@st.fragment
def _take_away(table: pd.DataFrame, citation: Citation, key: str, chart: Chart | None) -> None:
    drawer = st.expander("Table, downloads and citation", key=f"{key}-drawer", on_change="rerun", type="compact")
    if not drawer.open:
        return
    corpus, name = citation.corpus, filename(citation.title, citation.corpus)
    source = source_of(corpus) if corpus else f"figures published by {STUDY_CREDIT}"
    with drawer:
        if chart and len(chart.keys) > 1 and st.toggle(f"Wide table: a column per {chart.keys[-1]}", key=f"{key}-wide"):
            table = widened(table, chart.keys)
        table = labelled(table, corpus is not None and corpus.description.simulated)
        st.dataframe(table, hide_index=True, height=min(300, 38 + 35 * len(table)), placeholder="", alt=citation.title)
        about = {"Title": citation.title, "Selection": citation.selection, "Citation": citation.text()}
        with st.container(horizontal=True):
            files = {
                "csv": ("Table (CSV)", lambda: to_csv(table, for_excel=True), "text/csv"),
                "xlsx": ("Table (Excel)", lambda: to_xlsx(table, about), _XLSX),
            }
            for extension, (label, build, mime) in files.items():
                st.download_button(label, build, f"{name}.{extension}", mime, f"{key}-{extension}", on_click="ignore")
            if chart:
                picture_buttons(
                    key,
                    name,
                    title=chart.title,
                    note=chart.note,
                    selection=f"Selection: {citation.selection}.",
                    source=f"Source: {source}. Drawn with Wire Atlas {__version__}.",
                )
        texts = {"Citation": citation.text(), "BibTeX": citation.bibtex(), "Link to this view": citation.link}
        for tab, text in zip(st.tabs(list(texts)), texts.values(), strict=True):
            tab.code(text, language=None, wrap_lines=True)
