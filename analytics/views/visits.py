"""Run the view at an address."""

from collections.abc import Callable
from pkgutil import resolve_name
from urllib.parse import parse_qs, urlsplit

from analytics.corpus import open_corpus
from analytics.errors import SelectionError, WireAtlasError
from analytics.figures.chart import Chart
from analytics.views.address import Address
from analytics.views.blocks import Block, Blocks, Notice, notice_of
from analytics.views.context import Context, read_context

# Each page's module here, which has a function `view`.
PAGES = {
    **{page: page for page in ("overview", "trends", "agencies", "newspapers", "network", "luxembourg", "compare")},
    "sources": "source_criticism",
    "mentions": "mentions",
    "articles": "articles",
    "stories": "stories",
    "groups": "groups",
    "content": "content",
    "turning_point": "turning_point",
}


def blocks_of(page: str, address: Address, context: Context | None) -> list[Block]:
    """What the page shows. A problem that the user can mend ends it with a notice."""
    view: Callable[[Address, Context | None], Blocks] = resolve_name(f"analytics.views.{PAGES[page]}:view")
    blocks: list[Block] = []
    try:
        blocks.extend(view(address, context))
    except WireAtlasError as problem:
        blocks.append(notice_of(problem))
    return blocks


def visit(url: str) -> tuple[Address, list[Block]]:
    """For an address such as `trends?corpus=impresso&country=LU`, with or without a host."""
    parts = urlsplit(url)
    page = parts.path.rstrip("/").rpartition("/")[2] or "overview"
    if page not in PAGES:
        raise SelectionError(f"There is no chart on the page “{page}”; these have one: {', '.join(PAGES)}.")
    parameters = parse_qs(parts.query)
    sidebar, address = (Address(parameters, url.partition("?")[0]) for _ in range(2))
    context = read_context(sidebar, open_corpus(address.typed("corpus")))
    address.problems += sidebar.problems
    return address, blocks_of(page, address, context)


def chart_at(url: str) -> Chart:
    """The main chart at an address, with its finding, cautions and table. Any problem with the address is an error."""
    return charts_among(*visit(url))[0]


def charts_among(address: Address, blocks: list[Block], *, strict: bool = True) -> list[Chart]:
    """It is an error if there is none; and, if `strict`, if a part of the address was not understood."""
    charts = [block for block in blocks if isinstance(block, Chart)]
    if (strict and address.problems) or not charts:
        notices = [*address.problems, *(block.text for block in blocks if isinstance(block, Notice))]
        raise SelectionError(notices[0] if notices else "This view has no chart.")
    return charts
