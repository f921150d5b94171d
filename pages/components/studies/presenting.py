"""A study step by step."""

from base64 import b64encode
from dataclasses import replace
from textwrap import shorten

import msgspec
import streamlit as st

from analytics.errors import WireAtlasError
from analytics.exports.printing import LANGUAGES, PrintStyle, caption, picture, translation_note
from analytics.figures.chart import Chart
from analytics.studies import KeptView, Study
from analytics.studies.study import Look, one_line, paragraphs
from analytics.views.address import Address
from analytics.views.blocks import notice_of
from analytics.views.studies.kept import change_words, show
from analytics.views.studies.lookup import find_study
from analytics.views.studies.steps import choose_step, current_step, neighbours, to_step
from analytics.wording import sentences
from pages.components.blocks import charts, prose
from pages.components.blocks.page import show_block
from pages.components.frame import address


def study_link(label: str, icon: str = "east", **wanted: str) -> None:
    parameters = address.changed(wanted, ("corpus",))
    st.page_link("pages/studies.py", label=prose.unmarked(label), query_params=parameters, icon=f":material/{icon}:")


def site() -> str:
    """What the dashboard's addresses begin with."""
    return f"{(st.context.url or '').rpartition('/')[0]}/"


def look_in_words(look: Look) -> str:
    return f"{LANGUAGES[look.language]}, {'black and white' if look.ink == 'black' else 'colour'}"


def _short(view: KeptView) -> str:
    return prose.unmarked(shorten(one_line(view.label), 48, placeholder="…"))


def offer_steps(study: Study) -> None:
    """Back and Next."""
    with st.container(horizontal=True, horizontal_alignment="distribute", key="steps"):
        for way, view in neighbours(study, current_step(address.current(), study)).items():
            step = {"on_click": address.write, "args": (to_step(view.id),)}
            st.button(f"{way}: {_short(view)}", type="primary" if way == "Next" else "secondary", **step)  # type: ignore[arg-type]


def present(asked: Address, corpus: str, key: str, study: Study, *, visitor: bool) -> None:
    look = study.look
    if look and not asked.switch("As on screen", "screen", help=f"Otherwise as printed: {look_in_words(look)}."):
        study = find_study(corpus, key, visitor=visitor, language=look.language)
    else:
        look = None
    asked.new_row()
    labels = {view.id: f"{number} · {_short(view)}" for number, view in enumerate(study.views, 1)}
    marked = tuple(msgspec.structs.replace(view, part=prose.unmarked(view.part)) for view in study.views)
    view = choose_step(asked, msgspec.structs.replace(study, views=marked), labels)
    address.show_rows(asked.rows)
    for words in asked.problems:
        prose.notice(words)
    for text in paragraphs(study.introduction) if view.id == study.views[0].id else ():
        prose.finding(text)
    if view.heading:
        prose.section(view.heading)
    if notes := paragraphs(view.note):
        with st.container(key="study-note", border=True):
            for text in notes:
                prose.finding(text)
    try:
        _show(corpus, view, look, visitor)
    except WireAtlasError as problem:
        show_block(notice_of(problem))
    else:
        wanted = view.parameters(corpus)
        st.page_link(
            f"pages/{view.page}.py", label="Open it on its own page", query_params=wanted, icon=":material/east:"
        )
    offer_steps(study)


def _show(corpus: str, view: KeptView, look: Look | None, visitor: bool) -> None:
    shown, link = show(corpus, view, visitor=visitor, site=site()), site() + view.link(corpus)
    if changed := change_words(view, shown):
        prose.notice(sentences(changed, view.finding and f"It then read: “{view.finding}”"))
    if not isinstance(shown, Chart):
        show_block(shown._replace(ways=()))
    elif look and shown.drawing:
        worded = shown if look.language == "en" else show(corpus, view, visitor=visitor, language=look.language)
        assert isinstance(worded, Chart)
        _as_printed(worded, replace(PrintStyle(title="caption"), language=look.language, ink=look.ink))
        charts.offer_table(shown, "chart", link)
    else:
        charts.show(shown, "chart", link=link)


def _as_printed(chart: Chart, style: PrintStyle) -> None:
    prose.finding(chart.finding)
    content = b64encode(picture(chart, style, "png", dpi=220)).decode()
    st.image(f"data:image/png;base64,{content}", width=860, alt=chart.title)
    prose.caution(sentences(caption(chart, style), translation_note(style.language)))
