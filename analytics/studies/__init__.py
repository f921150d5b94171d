"""Studies: saved views with notes, in order. They hold addresses, and never the numbers or the text shown there."""

from analytics.studies.study import KeptView, Study

__all__ = ["KeptView", "Study"]
