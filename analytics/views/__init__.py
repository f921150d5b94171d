"""From an address to finished charts, without Streamlit. The dashboard only puts these on screen."""

from analytics.views.visits import chart_at, visit

__all__ = ["chart_at", "visit"]
