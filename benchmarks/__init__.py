"""Timings against two baselines in the same run: pandas on the raw mentions, and a bare Streamlit page."""
