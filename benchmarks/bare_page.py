"""Streamlit's floor: one filter, and `?charts=N` small Plotly charts that change with it."""

import plotly.graph_objects as go
import streamlit as st

decade = st.sidebar.selectbox("Decade", range(1850, 2001, 10), index=None, format_func="{}s".format) or 1850
st.html(f'<div class="atlas">{decade} mentions selected</div>')
for place in range(int(st.query_params.get("charts", 1))):
    years = list(range(decade, decade + 10))
    st.plotly_chart(go.Figure(go.Bar(x=years, y=[year % 7 + place for year in years])), key=f"chart{place}")
