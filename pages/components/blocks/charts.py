"""A chart on a page: its finding, title and denominator above; its cautions, table, downloads and citation below."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from analytics.exports.citation import Citation
from analytics.exports.printing.pictures import chart_again
from analytics.exports.tables import can_be_wide, in_plain_words, plain_table
from analytics.figures.chart import Chart
from analytics.figures.clicks import behind, is_clickable
from analytics.files.spreadsheets import labelled, to_csv, to_xlsx
from analytics.views.address import of_selection
from analytics.wording import say, sentences
from pages.components.blocks import prose
from pages.components.blocks.picture import offer_pictures
from pages.components.blocks.player import offer_player
from pages.components.frame import address
from pages.components.studies.keeping import offer_keeping

_CONFIG = {"displayModeBar": False, "showSendToCloud": False}


def show(chart: Chart, key: str, *, link: str = "", rebuild: Callable[[], Chart] | None = None, **events: Any) -> None:
    """Each chart on a page needs its own key.

    To be printed in another language, one that is not from the page's address needs its own `link`, or a `rebuild`.
    """
    if chart.finding:
        prose.finding(chart.finding)
    if chart.drawing:
        _draw(chart, key, events)
    if chart.cautions:
        prose.caution(chart.cautions)
    offer_table(chart, key, link, rebuild)
    if not rebuild:
        offer_keeping(chart, key)


def _draw(chart: Chart, key: str, events: dict[str, Any]) -> None:
    if clickable := is_clickable(chart):
        events = {"on_select": "rerun", "selection_mode": "points", **events}
    hint = "Click for the mentions behind a number." if clickable else ""
    prose.section(chart.title, sentences(say("chart.simulated") * chart.simulated, f"{chart.scope}.", chart.note, hint))
    alt = f"{chart.title}. {chart.note} A table follows."
    offer_player(chart, key)
    clicked: Any = st.plotly_chart(chart.figure, theme=None, config=_CONFIG, key=key, alt=alt, **events)
    for point in clicked.selection.points[:1] if clickable else ():
        if chart.corpus and (filters := behind(chart, point)):
            st.session_state["clicked_from"] = st.session_state["page"], address.parameters()
            wanted = address.changed({"corpus": chart.corpus.name, **of_selection(chart.selection), **filters}, ())
            st.switch_page("pages/mentions.py", query_params=wanted)


def keep_wide(key: str, width: int) -> None:
    """On a phone the chart with this key scrolls sideways, rather than crush its cells and labels."""
    st.html(
        f"""<style>.st-key-{key} {{ overflow: auto hidden; }} .st-key-{key} > div {{ min-width: {width}px; }}
        @media (max-width: {width}px) {{
            .st-key-{key} {{ padding-bottom: 1.5rem; box-sizing: content-box; }}
            .st-key-{key}::before {{ content: "Swipe for the whole chart →"; font-size: 0.85rem; }} }}</style>"""
    )


@st.fragment
def offer_table(chart: Chart, key: str, link: str = "", rebuild: Callable[[], Chart] | None = None) -> None:
    drawer = st.expander("Table, downloads and citation", key=f"{key}-drawer", on_change="rerun", type="compact")
    if not drawer.open:
        return
    citation = Citation.of(chart, link or address.current().link)
    name = citation.filename()
    with drawer:
        with st.container(horizontal=True, gap="medium"):
            everything = st.toggle("All columns", key=f"{key}-everything")
            wide = can_be_wide(chart) and st.toggle("Wide table", key=f"{key}-wide")
        table = plain_table(chart, everything=everything, wide=wide)
        pinned = {heading: {"pinned": True} for heading in table.columns[: len(chart.keys) - wide]}
        _show_table(table, chart.title, column_config=pinned)
        sheets = {"Table": table}
        if chart.summary is not None and len(chart.summary):
            sheets["Cited"] = labelled(in_plain_words(chart, chart.summary), chart.simulated)
            if everything:
                prose.note("The figures of the sentence above the chart.")
                _show_table(sheets["Cited"], "The figures of the sentence")
        about = {"Title": chart.title, "Selection": chart.scope, "Note": chart.note, "Finding": chart.finding,
                 "Cautions": chart.cautions, "Citation": citation.text()}  # fmt: skip
        with st.container(horizontal=True):
            files = {
                "csv": ("Table (CSV)", lambda: to_csv(table, for_excel=True)),
                "xlsx": (
                    "Table (Excel)",
                    lambda: to_xlsx(sheets, {name: text for name, text in about.items() if text}),
                ),
            }
            for extension, (label, build) in files.items():
                st.download_button(label, build, f"{name}.{extension}", key=f"{key}-{extension}", on_click="ignore")
        if chart.drawing:
            offer_pictures(chart, key, rebuild or partial(chart_again, chart, citation.link))
        texts = {"Citation": citation.text(), "BibTeX": citation.bibtex(), "Link to this view": citation.link}
        for tab, text in zip(st.tabs(list(texts)), texts.values(), strict=True):
            tab.code(text, language=None, wrap_lines=True)


def _show_table(table: Any, alt: str, **settings: Any) -> None:
    st.dataframe(table, hide_index=True, height=min(300, 38 + 35 * len(table)), placeholder="", alt=alt, **settings)
