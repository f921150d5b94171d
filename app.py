"""Wire Atlas: navigation and the shared sidebar. Run it with `streamlit run app.py`."""

import streamlit as st

from analytics.errors import WireAtlasError
from pages.components.frame import streamlit_internals, warming

PAGES = (
    "overview", "trends", "agencies", "newspapers", "network", "luxembourg",
    "compare", "sources", "mentions", "articles", "data", "methods",
)  # fmt: skip
WITHOUT_FILTERS = ("luxembourg", "data", "methods")


def main() -> None:
    warming.wait()
    from pages.components.blocks import prose
    from pages.components.frame import address, sidebar

    pages = [st.Page(f"pages/{name}.py", title=name.title(), url_path=name, default=name == PAGES[0]) for name in PAGES]
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · Wire Atlas", page_icon=prose.ICON, layout="wide")
    prose.style_page()
    address.arrive(page.url_path or PAGES[0])
    try:
        sidebar.show(with_filters=page.url_path not in WITHOUT_FILTERS)
        page.run()
    except WireAtlasError as problem:
        prose.notice(str(problem))


def apologise(error: Exception) -> bool:
    st.warning("Something went wrong in this view. Your data is unharmed; the details are in the terminal.")
    return True


streamlit_internals.stay_offline()
# Without st.App, the first deep link after a start would skip this file and its filters.
app = st.App(main, lifespan=warming.lifespan, on_script_error=apologise)
