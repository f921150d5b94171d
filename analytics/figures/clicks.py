"""Which mentions stand behind a point of a chart."""

from collections.abc import Mapping
from typing import Any

from analytics.figures.chart import Chart


def is_clickable(chart: Chart) -> bool:
    return bool(chart.corpus and chart.corpus.has_mentions and chart.drawing) and any(
        trace.get("meta") for trace in (chart.drawing or {})["data"]
    )


def behind(chart: Chart, point: Mapping[str, Any]) -> dict[str, list[str]] | None:
    """The filters, by their names in the address, that a clicked point adds to the chart's selection."""
    if not (chart.drawing and (meaning := chart.drawing["data"][point["curve_number"]].get("meta"))):
        return None
    filters = {name: list(codes) for name, codes in meaning["filters"].items()}
    values = point["customdata"].values() if isinstance(point["customdata"], dict) else point["customdata"]
    for name, value in zip(meaning["customdata"], map(str, values), strict=False):
        filters |= _period(chart, value) if name == "period" else {name: [value]}
    return filters


def _period(chart: Chart, label: str) -> dict[str, list[str]]:
    if not ((scale := chart.scale) and scale.days):
        return {"years": [label]}
    period = next(period for period in scale.every(chart.table["period"]) if scale.label(period) == label)
    return {"years": [period[:4]], "month": [str(int(period[5:]))]} if scale.by == "month" else {scale.by: [period]}
