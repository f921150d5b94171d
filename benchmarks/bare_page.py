"""Streamlit's floor: one filter, and `?charts=N` charts of ten bars that change with it.

With `?figures=NAME` it shows figures saved from the dashboard instead, which is the floor for those very pictures.
"""

import json
import os
from pathlib import Path

import plotly.graph_objects as go
import streamlit as st

decade = st.sidebar.selectbox("Decade", range(1850, 2001, 10), index=None, format_func="{}s".format) or 1950
st.html(f'<div class="atlas">{decade}s</div>')
for place in range(int(st.query_params.get("charts", 0))):
    years = list(range(decade, decade + 10))
    st.plotly_chart(go.Figure(go.Bar(x=years, y=[year % 7 + place for year in years])), key=f"chart{place}")
if name := st.query_params.get("figures"):
    saved = Path(os.environ["WIREATLAS_HOME"]) / f"{Path(name).name}-{decade}s.json"
    for figure in json.loads(saved.read_text(encoding="utf-8")):
        st.plotly_chart(go.Figure(figure, _validate=False), theme=None, config={"displayModeBar": False})
