"""Which mentions stand behind a point of a chart."""

from collections.abc import Mapping
from typing import Any

from analytics.figures.chart import Chart
from analytics.figures.style import specs_of


def is_clickable(chart: Chart) -> bool:
    return any(_meaning(trace) for trace in specs_of(chart.figure)[0])


def behind(chart: Chart, point: Mapping[str, Any]) -> dict[str, list[str]] | None:
    """The filters, by their names in the address, that a clicked point adds to the chart's selection."""
    meaning = _meaning(specs_of(chart.figure)[0][point["curve_number"]])
    if not meaning:
        return None
    filters = {name: list(codes) for name, codes in meaning.get("filters", {}).items()}
    values = point["customdata"]
    for name, value in zip(
        meaning["customdata"], values.values() if isinstance(values, dict) else values, strict=False
    ):
        filters |= _period(str(value)) if name == "period" else {name: [str(value)]}
    return filters


def _meaning(trace: Mapping[str, Any]) -> Mapping[str, Any] | None:
    meta = trace.get("meta")
    return meta if isinstance(meta, dict) and meta.get("customdata") else None


def _period(label: str) -> dict[str, list[str]]:
    """From 1940, 1940s or 1940-05."""
    if label.endswith("s"):
        return {"decade": [label[:-1]]}
    year, _, month = label.partition("-")
    return {"years": [year], "month": [str(int(month))] if month else []}
