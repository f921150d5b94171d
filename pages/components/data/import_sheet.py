"""The uploaded sheet with each cell's role in colour, and the controls that change a role or a table's kind."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from analytics.sources.tables.cell_roles import DOUBTFUL, LEFT_OUT, TOTAL, cell_roles, column_roles
from analytics.sources.tables.draft import Draft
from analytics.sources.tables.layouts import COUNTS, HEADING, KINDS, SHEET_NAME, UNUSED, Layout
from pages.components.blocks import prose
from pages.components.data.import_session import ImportSession
from pages.components.frame import address

LABELS = {
    "newspaper": "Newspaper", "date": "Date", "agency": "Agency", "mentions": "Number of mentions",
    COUNTS: "Numbers under this head", "words": "Words", "issues": "Issues", "items": "Articles",
    "year": "Year", "month": "Month", "day": "Day", "article_id": "Article id", "title": "Newspaper’s full title",
    "language": "Language", "country": "Country", "surface": "As printed", "context": "Context", UNUSED: "Not used",
}  # fmt: skip
_FOUND = {TOTAL: "A total, not added", DOUBTFUL: "To be decided"}
# Paul Tol's "pale" and "light" schemes, designed for colour-blind readers.
_LOOKS = {
    "newspaper": ("Newspaper", "background-color: #BBCCEE"),
    "date": ("Date", "background-color: #EEEEBB"),
    "agency": ("Agency", "background-color: #FFCCCC"),
    "mentions": ("Mentions", "background-color: #CCDDAA"),
    "coverage": ("Coverage", "background-color: #CCEEFF"),
    "detail": ("Detail", "background-color: #E6DAF0"),
    TOTAL: ("Total, not added", "background-color: #DDDDDD; color: #555555"),
    DOUBTFUL: ("To be decided", "background-color: #EE8866"),
    LEFT_OUT: ("Row left out", "background-color: #DDDDDD; color: #8C2F24"),
    UNUSED: ("Not used", "color: #777777"),
}
_MOST_COLUMNS, _TALLEST = 60, 420


def show_sheet(session: ImportSession) -> None:
    tables: dict[str, list[Layout]] = {}
    for layout in (*session.found.layouts, *session.found.passed_over) if session.found else ():
        if layout.sheet.sample:
            tables.setdefault(layout.sheet.label, []).append(layout)
    if not tables:
        return
    labels = sorted(tables)
    if session.shown not in tables:
        session.shown = next((label for label, own in tables.items() if own[0].problems), next(iter(tables)))
    with st.container(horizontal=True):
        if len(tables) > 1:
            state = address.bound("import-table", session.shown, lambda label: setattr(session, "shown", label))
            st.selectbox("Table", labels, format_func=lambda label: tables[label][0].sheet.name, width=420, **state)
        layouts = tables[session.shown]
        _choose_kind(session, layouts[0])
        if layouts[0].kind not in ("skip", "agencies", "newspapers") and "newspaper" not in layouts[0].across:
            _choose_newspaper(session, layouts[0])
    sheet = layouts[0].sheet
    _draw(session, [own for own in tables.values() if (own[0].sheet.file, own[0].sheet.tab) == (sheet.file, sheet.tab)])
    if layouts[0].kind != "skip":
        _choose_roles(session, layouts)


def _draw(session: ImportSession, tables: Sequence[Sequence[Layout]]) -> None:
    left_out = session.understood.report.places() if isinstance(session.understood, Draft) else set()
    texts, roles = cell_roles(tables, left_out)
    present = {role for column in roles for role in roles[column]}
    chips = (
        f'<span style="{style}; padding: 2px 8px; border-radius: 3px; font-size: 0.85rem">{escape(label)}</span>'
        for role, (label, style) in _LOOKS.items()
        if role in present
    )
    st.html(f"<p>{' '.join(chips)}</p>")
    styles = roles.map(lambda role: _LOOKS[role][1] if role else "")
    st.dataframe(texts.style.apply(lambda _: styles, axis=None), height=_TALLEST if len(texts) > 11 else "content")


def _choose_kind(session: ImportSession, layout: Layout) -> None:
    label = layout.sheet.label

    def choose(kind: str) -> None:
        session.choose(kinds={**session.choices.kinds, label: kind})

    state = address.bound(f"import-kind-{label}", session.choices.kinds.get(label, layout.chosen_kind), choose)
    st.selectbox("This table holds", list(KINDS), format_func=lambda kind: KINDS[kind].capitalize(), width=240, **state)


def _choose_newspaper(session: ImportSession, layout: Layout) -> None:
    if "newspaper" in layout.fields:
        return
    sources = {"": "The title typed here", SHEET_NAME: "The name of the sheet or file", HEADING: "The table’s heading"}

    def choose(source: str) -> None:
        others = {name: column for name, column in session.choices.columns.items() if name != "newspaper"}
        session.choose(columns=others | ({"newspaper": source} if source else {}))

    source = session.choices.columns.get("newspaper", "")
    state = address.bound("import-newspaper-from", source, choose)
    st.selectbox("Its newspaper is", list(sources), format_func=sources.__getitem__, width=260, **state)
    if not source:
        state = address.bound("import-newspaper", session.choices.newspaper, lambda t: session.choose(newspaper=t))
        st.text_input("Newspaper’s title", placeholder=layout.given.get("newspaper"), width=260, **state)


def _choose_roles(session: ImportSession, layouts: Sequence[Layout]) -> None:
    sheet, roles = layouts[0].sheet, column_roles(layouts)
    names = LABELS | _FOUND
    stuck = any(layout.problems and not layout.doubtful for layout in layouts)
    expander = st.expander("Change a column’s role", expanded=stuck or bool(session.choices.roles))
    with expander, st.container(horizontal=True):
        for column in [column for column in roles if sheet.values(column)][:_MOST_COLUMNS]:

            def choose(role: str, column: str = column) -> None:
                # A field has one column, so the one that held it is set free.
                freed = [c for c in roles if roles[c] == role and role not in (COUNTS, UNUSED, "agency")]
                chosen = dict.fromkeys(freed, UNUSED) | {column: role}
                session.choose(roles={**session.choices.roles, **{f"{sheet.label}:{c}": r for c, r in chosen.items()}})

            st.selectbox(
                prose.unmarked(column[:60]),
                list(dict.fromkeys([*LABELS, roles[column]])),
                format_func=lambda role: names.get(role, role.replace("_", " ").capitalize()),
                width=215,
                **address.bound(f"import-role-{sheet.label}:{column}", roles[column], choose),
            )
