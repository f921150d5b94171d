"""What a selection can filter on. The sidebar, the address, the command and every query follow this list."""

from typing import NamedTuple


class Dimension(NamedTuple):
    # The column, the parameter of an address, and the option of a command.
    name: str
    # The keyword of a `Selection`.
    plural: str
    # Whether it chooses pages, and so narrows denominators too; otherwise it chooses among their mentions.
    of_pages: bool
    example: str


DIMENSIONS = {
    dimension.name: dimension
    for dimension in (
        Dimension("country", "countries", True, "CH"),
        Dimension("language", "languages", True, "fr"),
        Dimension("newspaper", "newspapers", True, "JDG"),
        Dimension("agency", "agencies", False, "Havas"),
    )
}
OF_PAGES = tuple(name for name, dimension in DIMENSIONS.items() if dimension.of_pages)
# Agencies first, as the usual split.
SPLITS = tuple(reversed(DIMENSIONS))
