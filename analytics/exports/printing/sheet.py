"""Lay a chart out on paper: the plot in the middle, its title above, and its key and small print below."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import matplotlib.style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.transforms import Bbox

from analytics.errors import SelectionError
from analytics.exports.printing import annotations, bars, curves, direct_labels, key
from analytics.exports.printing.captions import caption, small_print, title_of
from analytics.exports.printing.inks import Inks, kind_of
from analytics.exports.printing.lettering import FAMILIES, LARGE, NORMAL, SMALL, letters, printable, wrapped
from analytics.exports.printing.panels import Panels
from analytics.exports.printing.print_style import PrintStyle
from analytics.figures.chart import Chart
from analytics.figures.style import Spec
from analytics.wording import in_language, say

_EDGE = 2
# The part of its width that a plot must keep beside its labels.
_LEAST_PLOT = 0.25
_SETTINGS = {
    "font.family": FAMILIES, "text.parse_math": False, "text.hinting": "no_hinting", "hatch.linewidth": 0.45,
    "svg.fonttype": "none", "svg.hashsalt": "wire-atlas", "pdf.fonttype": 42, "axes.labelpad": 3, "path.snap": False,
}  # fmt: skip
# Matplotlib's settings belong to the whole process.
_LOCK = threading.RLock()
# `missing_letters` says this once, and in plain words.
warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from font", UserWarning)


@contextmanager
def laid_out(chart: Chart, style: PrintStyle, title: str | None) -> Iterator["Sheet"]:
    if not chart.drawing:
        raise SelectionError("This result is a table, and has no picture.")

    with _LOCK, matplotlib.style.context(["default", _SETTINGS]), in_language(style.language):
        sheet = Sheet(chart, chart.drawing, style, title)
        if style.columns == 1 and sheet.is_crowded():
            sheet = Sheet(chart, chart.drawing, replace(style, columns=2), title)
        yield sheet


class Sheet:
    def __init__(self, chart: Chart, drawing: Spec, style: PrintStyle, title: str | None) -> None:
        self.chart, self.style, self.title = chart, style, printable(title_of(chart, title))
        # The beads on a network's links are only there for the pointer.
        self.traces = [
            trace for trace in drawing["data"] if trace.get("showlegend", True) or trace.get("name") != "links"
        ]
        layout = drawing["layout"]
        if style.columns == 1 and "scaleanchor" in layout.get("yaxis", {}):
            self.traces, layout = key.with_sizes_keyed(self.traces), layout | {"showlegend": True}
        self.keyed = key.keyed(self.traces, layout)
        inks = Inks(style, self.traces, self.keyed)
        self.panels = Panels(layout, self.traces, inks, style.millimetres / 25.4 * 72)
        FigureCanvasAgg(self.panels.figure)
        events = self._draw_plot()
        self.foot, self.top = self._surround(events)

    def _draw_plot(self) -> list[str]:
        """Returns the key to its events."""
        panels, of_type = self.panels, lambda kind: [one for one in self.traces if one.get("type", "scatter") == kind]
        cells = [text for trace in of_type("heatmap") for text in bars.draw_heatmap(panels, trace)]
        drawn = bars.draw_bars(panels, of_type("bar"))
        names = []
        for previous, trace in zip([None, *of_type("scatter")], of_type("scatter"), strict=False):
            drawn.append((trace, curves.draw_scatter(panels, trace, previous)))
            names += [(*name, panels.of(trace)) for name in curves.write_names(panels, trace)]
        panels.set_ranges()
        annotations.draw_shapes(panels)
        areas = {trace["name"] for trace in self.keyed if trace.get("fill") == "toself"}
        notes = annotations.write_annotations(panels, areas)
        self._fit()
        for text in cells:
            cell = panels.on("x").transData.transform([(0, 0), (1, 0)])[:, 0]
            if text.get_window_extent().width > abs(cell[1] - cell[0]):
                text.set_rotation(90)
        direct_labels.keep_within(panels)
        direct_labels.nudge(panels, notes)
        moved, self.left_out = direct_labels.untangle(panels, names)
        # A map can spare the names of its smaller towns. A network cannot, and many moved names would mislead.
        self.tangled = not panels.is_map and (self.left_out > 0 or moved > len(names) / 4)
        events = annotations.write_events(panels)
        series = {trace["name"] for trace in self.keyed if kind_of(trace) != "mark"}
        if len(series) > 1 and not panels.row_labels():
            direct_labels.label_series(panels, drawn, series if panels.inks.black else areas)
        return events

    def _fit(self) -> None:
        """Narrow the plot until its labels are on the page."""
        panels = self.panels
        left, right = _EDGE * 2.0, panels.width - _EDGE * 2.0
        for _ in range(6):
            panels.place(left, right, panels.natural_height(self.traces, right - left))
            extent = panels.extent()
            over = max(0, _EDGE - extent.x0), max(0, extent.x1 - panels.width + _EDGE)
            if sum(over) < 0.5 or right - left - sum(over) < panels.width * 0.1:
                break
            left, right = left + over[0], right - over[1]

    def _surround(self, events: list[str]) -> tuple[float, float]:
        """Returns where the sheet ends, below and above."""
        panels, chart, inside = self.panels, self.chart, self.style.title == "picture"
        extent = panels.extent()
        foot, top = extent.y0 - 5, extent.y1 + 3
        for legend in dict.fromkeys(trace.get("legend") for trace in self.keyed):
            foot = key.draw_key(panels, [trace for trace in self.keyed if trace.get("legend") == legend], foot) - 2
        for trace in self.traces:
            if trace.get("type") == "heatmap" and trace.get("showscale", True):
                foot = key.draw_scale(panels, trace, foot)
        unnamed = say("print.unnamed", count=self.left_out) if self.left_out and not panels.is_map else ""
        for words in filter(None, [" · ".join(events), unnamed, *(small_print(chart, self.style) if inside else ())]):
            foot = self._paragraph(words, foot - 1, SMALL, "normal", "top").y0 - 2
        if chart.simulated:
            top = self._paragraph(say("chart.simulated"), top, NORMAL, "bold", "bottom").y1 + 2
        if inside:
            top = self._paragraph(self.title, top + 1, LARGE, "bold", "bottom").y1 + 1
        return foot - _EDGE, top + _EDGE

    def _paragraph(self, words: str, y: float, size: float, weight: str, side: str) -> Bbox:
        lines = wrapped(printable(words), self.panels.width - 3 * _EDGE, size, weight)
        text = self.panels.write(lines, _EDGE, y, size, fontweight=weight, va=side)
        return text.get_window_extent()

    def is_crowded(self) -> bool:
        panels = self.panels
        narrow = panels.right - panels.left < panels.width * _LEAST_PLOT
        return narrow or self.tangled or bool(direct_labels.collisions(panels))

    def missing_letters(self) -> str:
        return "".join(sorted({letter for text in self.panels.words() for letter in text.get_text()} - letters()))

    def save(self, format: str, dpi: int) -> bytes:
        # The file carries its caption, so that a bare picture still knows its source and cautions.
        words = printable(caption(self.chart, self.style, self.title))
        about: Spec = {"svg": {"Description": words, "Date": None}, "pdf": {"Subject": words, "CreationDate": None},
                 "png": {"Description": words}}  # fmt: skip
        file, box = io.BytesIO(), Bbox([(0, self.foot / 72), (self.panels.width / 72, self.top / 72)])
        self.panels.figure.savefig(
            file, format=format, dpi=dpi, bbox_inches=box, metadata={"Title": self.title, **about[format]}
        )
        if format == "svg":
            # Its text stays text, set in the reader's nearest font.
            return file.getvalue().replace(b"'STIXGeneral', ", b"'STIXGeneral', 'Times New Roman', Times, serif, ")
        return file.getvalue()
