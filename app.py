"""Wire Atlas: navigation and the shared sidebar. Run it with `streamlit run app.py`."""

import streamlit as st

from analytics.errors import WireAtlasError
from pages.components.frame import streamlit_internals, warming

HOME = "overview"
# Pages under no heading stand in the bar itself.
MENUS = {
    "": (HOME, "trends", "agencies", "newspapers", "network", "luxembourg"),
    "Explore": ("articles", "stories", "content", "mentions", "compare", "groups"),
    "Check": ("sources", "review"),
    "More": ("studies", "turning_point", "data", "methods"),
}


def main() -> None:
    warming.wait()
    from pages.components.blocks import prose
    from pages.components.frame import address, sidebar

    pages = {
        menu: [
            st.Page(f"pages/{name}.py", title=name.replace("_", " ").capitalize(), url_path=name, default=name == HOME)
            for name in names
        ]
        for menu, names in MENUS.items()
    }
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · Wire Atlas", page_icon=prose.ICON, layout="wide")
    prose.style_page()
    address.arrive(page.url_path or HOME)
    try:
        sidebar.show(page.url_path)
        page.run()
    except WireAtlasError as problem:
        prose.notice(str(problem))


def apologise(error: Exception) -> bool:
    st.warning("Something went wrong in this view. Your data is unharmed; the details are in the terminal.")
    return True


streamlit_internals.stay_offline()
# Without st.App, the first deep link after a start would skip this file and its filters.
app = st.App(main, lifespan=warming.lifespan, on_script_error=apologise)
