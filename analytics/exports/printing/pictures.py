"""A chart as an SVG, PDF or PNG file."""

from analytics.errors import SelectionError
from analytics.exports.printing.print_style import PrintStyle
from analytics.figures.chart import Chart
from analytics.views.blocks import Drawer, Notice
from analytics.views.visits import visit
from analytics.wording import in_language

FORMATS = ("svg", "pdf", "png")
# What journals ask of line art; patterns blur at less.
DPI = 600


def picture(chart: Chart, style: PrintStyle, format: str, title: str | None = None, *, dpi: int = DPI) -> bytes:
    """For a chart that was built in the style's language. It takes two columns if one would make it illegible."""
    from analytics.exports.printing.sheet import laid_out

    if format not in FORMATS:
        raise SelectionError(f"A figure is written as .svg, .pdf or .png; not as “{format}”.")
    with laid_out(chart, style, title) as sheet:
        return sheet.save(format, dpi)


def columns_of(chart: Chart, style: PrintStyle) -> int:
    """How wide its picture comes out."""
    from analytics.exports.printing.sheet import laid_out

    if style.columns == 2:
        return 2
    with laid_out(chart, style, None) as sheet:
        return sheet.style.columns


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
    found = [block.chart if isinstance(block, Drawer) else block for block in blocks]
    charts = [block for block in found if isinstance(block, Chart)]
    if (strict and address.problems) or not charts:
        notices = [*address.problems, *(block.text for block in blocks if isinstance(block, Notice))]
        raise SelectionError(notices[0] if notices else "This view has no chart.")
    return charts
