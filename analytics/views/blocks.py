"""What a view puts on its page, besides charts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from analytics.errors import NotLoadedError, WireAtlasError
from analytics.figures.chart import Chart
from analytics.views.address import Changes, Control


class Note(NamedTuple):
    text: str


class Notice(NamedTuple):
    """Why something cannot be shown."""

    text: str
    needs_impresso: bool = False


class Facts(NamedTuple):
    values: Mapping[str, str]


class Link(NamedTuple):
    text: str
    page: str
    changes: Changes


class Links(NamedTuple):
    """Findings that each lead to the view that shows them, and the table of them all."""

    name: str
    title: str
    note: str
    links: Sequence[Link]
    table: Chart | None = None
    more: Control | None = None


class File(NamedTuple):
    label: str
    name: str
    # Called only when the file is asked for.
    build: Callable[[], bytes]


class Files(NamedTuple):
    title: str
    groups: Mapping[str, Sequence[File]]


class Drawer(NamedTuple):
    """A chart that stays closed until it is asked for."""

    title: str
    chart: Chart


class Passage(NamedTuple):
    caption: str
    text: str
    # Start, end and label of what is highlighted.
    marks: Sequence[tuple[int, int, str]]
    # The address of its scan, and what opens its article on the Articles page.
    scan: str = ""
    opens: Changes | None = None


class Reader(NamedTuple):
    """One article."""

    title: str
    caption: str
    text: str
    marks: Sequence[tuple[int, int, str]]
    # Where a further dispatch begins.
    cuts: Sequence[int]
    scan: str
    citation: str
    # Back to the list, and to the articles before and after.
    ways: Sequence[Link]
    # For each dispatch, its labels: name with probability, colour, and the words behind it.
    labels: Sequence[Sequence[tuple[str, str, str]]] = ()
    # Start, end and name of each place named; the name is empty if the place is not located.
    places: Sequence[tuple[int, int, str]] = ()


class Passages(NamedTuple):
    title: str
    note: str
    passages: Sequence[Passage]
    pages: Control
    download: File | Note


class Column(NamedTuple):
    """One printing."""

    heading: str
    # Its newspaper and day, and what opens it on the Articles page.
    source: str
    opens: Changes
    text: str
    # The spans that are marked as `cut` or as `added`.
    spans: Sequence[tuple[int, int]] = ()
    mark: str = ""
    # What opens its inferred agency on the Review page.
    review: Changes | None = None


class SideBySide(NamedTuple):
    title: str
    note: str
    columns: Sequence[Column]
    # One above each column.
    choices: Sequence[Control] = ()


class MinimumWidth(NamedTuple):
    """The next chart needs this many pixels, and scrolls sideways on a phone."""

    pixels: int = 600


Block: TypeAlias = (
    Chart | Note | Notice | Facts | Links | Files | Drawer | Passages | Reader | SideBySide | MinimumWidth
)
Blocks: TypeAlias = Iterator[Block]


def with_drawers_open(blocks: Sequence[Block]) -> list[Block]:
    return [block.chart if isinstance(block, Drawer) else block for block in blocks]


def notice_of(problem: WireAtlasError) -> Notice:
    return Notice(str(problem), isinstance(problem, NotLoadedError))
