"""The words that go with a printed figure, whether they stand in the picture or in its caption."""

from analytics.exports.citation import Citation
from analytics.exports.printing.print_style import PrintStyle
from analytics.figures.chart import Chart
from analytics.wording import in_language, say, sentences
from analytics.wording.messages import section


def caption(chart: Chart, style: PrintStyle, title: str | None = None) -> str:
    """Plain text, for a chart that was built in the style's language."""
    heading = title_of(chart, title)
    stop = "" if heading.endswith((".", "?", "!", "…")) else "."
    with in_language(style.language):
        return sentences(heading + stop, say("chart.simulated") * chart.simulated, *small_print(chart, style))


def title_of(chart: Chart, title: str | None) -> str:
    return " ".join((title or "").split()) or chart.title


def small_print(chart: Chart, style: PrintStyle) -> tuple[str, str]:
    """How to read a figure and how far to trust it; and its source."""
    note = chart.note
    if style.ink == "black":
        for key in section("in_black"):
            note = note.replace(say(key), say(f"in_black.{key}"))
    scope = say("citation.selection", scope=chart.scope) if chart.scope else ""
    return sentences(scope, _period_shown(chart), note, chart.cautions), Citation.of(chart).picture_credit()


def _period_shown(chart: Chart) -> str:
    """Of a chart that plays, the one that is printed."""
    if not (chart.drawing and chart.drawing.get("frames") and (playing := chart.drawing["layout"].get("meta"))):
        return ""
    names = [frame["name"] for frame in chart.drawing["frames"]]
    return say("print.shown", period=playing["labels"][names.index(playing["at"])])


def translation_note(language: str) -> str:
    with in_language(language):
        return "" if language == "en" else say("print.translated")
