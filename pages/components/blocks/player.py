"""A Play button and a slider for a chart's frames. Plotly's own cannot be reached with a keyboard.

The browser plays without the server. Where it stops is written into the address as `at`, so that the link, the
pictures and whatever else the view shows follow it.
"""

from pathlib import Path

import streamlit as st

from analytics.figures.chart import Chart
from analytics.figures.style import ACCENT
from pages.components.frame import address

_HTML = '<div><button>Play</button><input type="range" min="0" aria-label="Period shown"></div>'
_CSS = f"""
div {{ width: 100%; display: flex; align-items: center; gap: 1rem; }}
button {{ font: inherit; font-size: 0.875rem; color: inherit; background: none; cursor: pointer; width: 5rem;
          height: 2.5rem; border: 1px solid var(--st-border-color); border-radius: var(--st-base-radius); }}
input {{ flex: 1; accent-color: {ACCENT}; }}
"""
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def offer_player(chart: Chart, key: str) -> None:
    """For a drawing with `frames`, whose layout's `meta` has their `labels` and the name of the one it opens `at`."""
    if not (chart.drawing and chart.drawing.get("frames") and "meta" in chart.drawing["layout"]):
        return
    names = [frame["name"] for frame in chart.drawing["frames"]]

    def stopped() -> None:
        if (name := st.session_state[f"{key}-player"].get("stopped")) in names:
            address.write({"at": name, "page": None})

    player = st.components.v2.component("player", html=_HTML, css=_CSS, js=_SCRIPT)
    player(
        data={"key": key, "names": names, **chart.drawing["layout"]["meta"]},
        key=f"{key}-player",
        on_stopped_change=stopped,
    )
