"""A chart as an SVG, PDF or PNG file."""

from analytics.errors import SelectionError
from analytics.exports.printing.print_style import PrintStyle
from analytics.figures.chart import Chart
from analytics.views.blocks import with_drawers_open
from analytics.views.visits import charts_among, visit
from analytics.wording import in_language
from analytics.wording.messages import locale

FORMATS = ("svg", "pdf", "png")
# What journals ask of line art; patterns blur at less.
DPI = 600
LONGEST_TITLE = 300


def picture(chart: Chart, style: PrintStyle, format: str, title: str | None = None, *, dpi: int = DPI) -> bytes:
    """For a chart that was built in the style's language. It takes two columns if one would make it illegible."""
    from analytics.exports.printing.sheet import laid_out

    if format not in FORMATS:
        raise SelectionError(f"A figure is written as .svg, .pdf or .png; not as “{format}”.")
    if len(title or "") > LONGEST_TITLE:
        raise SelectionError(f"A figure’s title may have {LONGEST_TITLE} characters at most.")
    with laid_out(chart, style, title) as sheet:
        return sheet.save(format, dpi)


def warnings_of(chart: Chart, style: PrintStyle, title: str | None = None) -> list[str]:
    """Where its picture is not what was asked for."""
    from analytics.exports.printing.sheet import laid_out

    with laid_out(chart, style, title) as sheet:
        widened, missing = sheet.style != style, sheet.missing_letters()
    found = {
        "This chart would be illegible in one column, so it takes two. A narrower selection may fit in one.": widened,
        f"The figure’s type lacks some letters ({missing[:10]}). Only the SVG shows them, in your own fonts.": missing,
    }
    return [words for words, applies in found.items() if applies]


def chart_again(chart: Chart, url: str) -> Chart:
    """A chart that the address shows in English, worded in the language now in force."""
    english = [(one.title, one.note) for one in charts_in(url, "en", strict=False)]
    if (chart.title, chart.note) not in english:
        raise SelectionError("This chart is not the one at its address.")
    return charts_in(url, locale().language, strict=False)[english.index((chart.title, chart.note))]


def chart_in(url: str, language: str, number: int = 0) -> Chart:
    """One of the charts at an address, counted from 0, worded in a language."""
    charts = charts_in(url, language)
    if not 0 <= number < len(charts):
        raise SelectionError(f"This view has no chart {number + 1}; it has {len(charts)}.")
    return charts[number]


def charts_in(url: str, language: str, *, strict: bool = True) -> list[Chart]:
    """If `strict`, a part of the address that is not understood is an error; the dashboard has already said so."""
    with in_language(language):
        address, blocks = visit(url)
    return charts_among(address, with_drawers_open(blocks), strict=strict)
