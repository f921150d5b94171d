"""Wire Atlas: navigation and the shared sidebar. Run it with `streamlit run app.py`."""

import streamlit as st

from analytics.errors import WireAtlasError
from pages.components import address, hosting, prose, sidebar

PAGES = {
    "overview": "Overview",
    "trends": "Trends",
    "agencies": "Agencies",
    "newspapers": "Newspapers",
    "network": "Network",
    "luxembourg": "Luxembourg",
    "compare": "Compare",
    "sources": "Sources",
    "mentions": "Mentions",
    "data": "Data",
    "methods": "Methods",
}


def main() -> None:
    pages = [
        st.Page(f"pages/{name}.py", title=title, url_path=name, default=name == "overview")
        for name, title in PAGES.items()
    ]
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · Wire Atlas", page_icon=prose.ICON, layout="wide")
    prose.dress()
    address.arrive(page.url_path or "overview")
    try:
        sidebar.show()
        page.run()
    except WireAtlasError as problem:
        prose.notice(str(problem))


def apologise(error: Exception) -> bool:
    prose.notice("Something went wrong in this view. Your data is unharmed; the details are in the terminal.")
    return True


hosting.stay_offline()
# Without st.App, the first deep link after a start would skip this file and its filters.
app = st.App(main, on_script_error=apologise)
