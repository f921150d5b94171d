"""The one place that leans on Plotly's private names. tests/test_internals.py fails when they go."""

from typing import Any

import plotly.graph_objects as go


class _Figure(go.Figure):
    _unvalidated_frames: list[Any]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | ({"frames": self._unvalidated_frames} if self._unvalidated_frames else {})


def unvalidated(drawing: dict[str, Any]) -> go.Figure:
    """Validation takes longer than any analysis, and seconds for an animation's frames; the tests run it instead."""
    figure = _Figure({"data": drawing["data"], "layout": drawing["layout"]}, _validate=False)
    figure._unvalidated_frames = drawing.get("frames", [])
    return figure
