"""Plotly figures made from result tables."""
