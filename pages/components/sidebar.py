"""The sidebar that every page shares: one corpus, and a selection of it."""

from contextlib import suppress

import streamlit as st

from analytics.corpus import Corpus, Selection, corpus_names, default_corpus_name, open_corpus
from analytics.corpus.selection import parse_decade, parse_years
from analytics.corpus.store import EXAMPLE
from analytics.errors import CorpusError, SelectionError
from analytics.holdings import holdings, tally
from analytics.sources.example import ensure_example
from pages.components import address, prose
from pages.components.view import View


def show() -> None:
    st.session_state["view"] = None
    wanted = st.query_params.get("corpus")
    if not corpus_names() or wanted == EXAMPLE or not wanted:
        with st.spinner("Preparing the example corpus"):
            ensure_example()
    name = wanted or default_corpus_name()
    if not wanted:
        # A link must name its corpus, since the default changes once impresso is loaded.
        address.write(corpus=name)
    with st.sidebar:
        names = corpus_names()
        state = address.bound("corpus", name if name in names else None, _change_corpus)
        st.selectbox("Corpus", names, placeholder="Choose a corpus", **state)
        address.remember_selection()
        try:
            corpus = open_corpus(name)
        except CorpusError as problem:
            st.session_state["corpus_problem"] = problem
            return
        selection = _filters(corpus)
        held = holdings(corpus, selection)
        prose.note(tally(corpus, selection, held))
        if len(address.parameters(address.SELECTION)) > 1:
            cleared = dict.fromkeys(address.SELECTION[1:])
            st.button(
                "Clear the filters",
                on_click=address.write,
                kwargs=cleared,
                type="tertiary",
                icon=":material/close:",
            )
    st.session_state["view"] = View(corpus, selection, held)


def _change_corpus(name: str | None) -> None:
    """Keep the filters that the new corpus can also answer."""
    kept = address.parameters(("years", "decade", "implausible"))
    with suppress(CorpusError):
        for kind, names in open_corpus(name).names.items():
            kept[kind] = [code for code in st.query_params.get_all(kind) if code in names]
    st.query_params.from_dict({key: value for key, value in {"corpus": name, **kept}.items() if value})


def _filters(corpus: Corpus) -> Selection:
    names = corpus.names
    return Selection(
        countries=address.several("Country", "country", names["country"], placeholder="All countries"),
        languages=address.several("Language", "language", names["language"], placeholder="All languages"),
        years=_years(*corpus.years),
        newspapers=address.several("Newspaper", "newspaper", names["newspaper"], placeholder="All newspapers"),
        agencies=address.several("Agency", "agency", names["agency"], placeholder="All agencies"),
        keep_implausible=address.switch(
            "Keep implausible mentions",
            "implausible",
            on="keep",
            help="A mention dated outside its agency’s lifetime, such as DPA in 1940, is nearly always "
            "a detection error. These are set aside unless you keep them.",
        ),
    )


def _years(first: int, last: int) -> tuple[int, int] | None:
    """A decade menu and a slider: two handles on the same span of years."""
    years = None
    for name, parse in (("decade", parse_decade), ("years", parse_years)):
        if typed := st.query_params.get(name):
            try:
                years = parse(typed)
            except SelectionError as problem:
                address.ignored(str(problem))
    decades = list(range(first // 10 * 10, last + 1, 10))
    decade = next((start for start in decades if years == (start, start + 9)), None)
    state = address.bound("decade", decade, lambda start: address.write(decade=start and str(start), years=None))
    st.selectbox("Decade", decades, index=None, format_func="{}s".format, placeholder="Any decade", **state)
    if first < last:

        def save(ends: tuple[int, int]) -> None:
            address.write(years=None if ends == (first, last) else "{}-{}".format(*ends), decade=None)

        shown = tuple(min(max(year, first), last) for year in years or (first, last))
        st.slider("Years", first, last, **address.bound("years", shown, save))
    return years
