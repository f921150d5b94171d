"""Make, copy, change and remove groupings, or bring one as a table."""

from collections.abc import Iterator
from dataclasses import replace

import streamlit as st

from analytics.corpus import Corpus
from analytics.corpus.grouping import LONGEST_NAME, Grouping
from analytics.errors import WireAtlasError
from analytics.files.archives import InputFile
from analytics.files.spreadsheets import to_csv
from analytics.groups import own_groupings, remove_grouping, save_grouping
from analytics.groups.tables import Row, as_table, grouping_from_rows, read_grouping
from analytics.names import catalogue
from analytics.views.context import OF_A_GROUPING, Context, names
from pages.components.blocks import prose
from pages.components.frame import address
from pages.components.frame.hosting import READ_ONLY, read_only

_TOLD = "grouping-told"
_HOW = (
    "Each row puts some members into a group, for some years or for all. A member that changes sides takes two rows: "
    "one for “–1940”, say, and one for “1941–1944”. Both ends are included."
)
_TABLE = (
    "A CSV or Excel file with the columns “group” and “agency”, or “group” and “newspaper”. "
    "“from” and “to” are optional years, both included."
)


def show_editor(context: Context) -> None:
    corpus, grouping = context.corpus, context.selection.grouping
    for note in st.session_state.pop(_TOLD, ()):
        prose.notice(note)
    if grouping:
        table = to_csv(as_table(corpus, grouping), for_excel=True)
        st.download_button("This grouping as a table (CSV)", table, f"{grouping.name}.csv", on_click="ignore")
    if read_only():
        prose.note(READ_ONLY)
        return
    own = any(one.address == grouping.address for one in own_groupings(corpus)) if grouping else False
    tasks = {"edit": "Edit this one"} if own else {}
    tasks |= {"copy": "Copy and edit this one"} if grouping else {}
    tasks |= {"agency": "New, of agencies", "newspaper": "New, of newspapers", "table": "From a table"}
    prose.section("Your own groupings", "They stay with this corpus, and travel in its export and in every link.")
    # A new key for each grouping and after each save, so that the form closes and forgets.
    key = f"grouping-{grouping.checksum if grouping else ''}-{st.session_state.get('groupings-saved', 0)}"
    task = st.pills("What to do", list(tasks), format_func=tasks.__getitem__, key=key, label_visibility="collapsed")
    if task == "table":
        _upload(corpus, key)
    elif task in ("agency", "newspaper"):
        _edit(corpus, task, None, None, f"{key}-{task}")
    elif task and grouping:
        name = f"{grouping.name[: LONGEST_NAME - 10]} (my copy)"
        source = grouping.source and f"Adapted from {grouping.source}"
        start = grouping if task == "edit" else replace(grouping, name=name, source=source, key="")
        _edit(corpus, grouping.kind, start, grouping if task == "edit" else None, f"{key}-{task}")


def _upload(corpus: Corpus, key: str) -> None:
    prose.note(_TABLE)
    if not (file := st.file_uploader("Table of groups", key=f"{key}-file")):
        return
    notes: list[str] = []
    try:
        grouping = read_grouping(corpus, InputFile.holding(file.name, file.getvalue()), notes.append)
    except WireAtlasError as problem:
        prose.notice(str(problem))
        return
    for note in notes:
        prose.notice(note)
    _edit(corpus, grouping.kind, grouping, None, f"{key}-{file.file_id}")


@st.fragment
def _edit(corpus: Corpus, kind: str, start: Grouping | None, replacing: Grouping | None, key: str) -> None:
    with st.container(horizontal=True):
        name = st.text_input("Name", start.name if start else "", max_chars=LONGEST_NAME, key=f"{key}-name")
        source = st.text_input(
            "Source, for citations", start.source if start else "", max_chars=300, key=f"{key}-source"
        )
    prose.note(_HOW)
    rows = list(_rows(corpus, kind, start, key))
    with st.container(horizontal=True):
        saved = st.button("Save the grouping", type="primary")
        st.button("Add a row", on_click=_add_row, args=(key,))
        if replacing:
            with st.popover("Remove"):
                prose.note("Links that use this grouping keep working.")
                if st.button("Remove this grouping"):
                    remove_grouping(corpus, replacing)
                    _open(None, [])
    if saved:
        notes: list[str] = []
        try:
            grouping = grouping_from_rows(corpus, name, rows, source, notes.append)
            save_grouping(corpus, grouping, replacing)
        except WireAtlasError as problem:
            prose.notice(str(problem))
        else:
            _open(grouping, [f"“{grouping.name}” is saved.", *dict.fromkeys(notes)])


def _rows(corpus: Corpus, kind: str, start: Grouping | None, key: str) -> Iterator[Row]:
    options, titles = dict(names(corpus, kind)), names(corpus, "newspaper")
    spells = start.spells if start else {}
    if kind == "agency":
        # A copy keeps the catalogue's agencies that this corpus lacks.
        held = (code for members in spells.values() for code in members)
        options |= {code: code for code in held if code not in options and code in catalogue().index}
    written = [(spell.group, members, spell.years, spell.only_in) for spell, members in spells.items()]
    written += [("", [], "", "")] * (st.session_state.get(f"{key}-added", 0) + (1 if start else 2))
    limited = kind == "agency" and st.toggle(
        "Limit a row to one newspaper", bool(start and start.names_titles), key=f"{key}-limited"
    )
    for number, (group, members, years, only_in) in enumerate(written, 1):
        row = f"{key}-{number}"
        columns = st.columns([2, 5, 2, *[3] * limited], gap="xsmall")
        cells = {"group": columns[0].text_input(f"Group {number}", group, max_chars=LONGEST_NAME, key=f"{row}-group")}
        kept = [code for code in members if code in options]
        chosen = columns[1].multiselect(
            f"Members {number}",
            list(options),
            kept,
            options.__getitem__,
            key=f"{row}-members",
            select_all=False,
            wrap=True,
        )
        cells["years"] = columns[2].text_input(f"Years {number}", years, placeholder="All", key=f"{row}-years")
        if limited:
            place = list(titles).index(only_in) if only_in in titles else None
            title = columns[3].selectbox(
                f"Only in {number}", list(titles), place, titles.__getitem__, key=f"{row}-title", placeholder="All"
            )
            cells["newspaper"] = title or ""
        yield from ((f"Row {number}", cells | {kind: code}) for code in chosen)


def _add_row(key: str) -> None:
    st.session_state[f"{key}-added"] = st.session_state.get(f"{key}-added", 0) + 1


def _open(grouping: Grouping | None, notes: list[str]) -> None:
    st.session_state[_TOLD] = notes
    st.session_state["groupings-saved"] = st.session_state.get("groupings-saved", 0) + 1
    address.write({**dict.fromkeys(OF_A_GROUPING), "groups": grouping.address if grouping else None})
    st.rerun()
