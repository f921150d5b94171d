"""Delpher's DIDL file: which ALTO pages an issue has, and which of their blocks make up each article."""

from analytics.files.archives import InputFile
from analytics.files.markup import Element, attributes, children, descendants, parse
from analytics.sources.articles.article import Kind
from analytics.sources.articles.mets import Area, Item
from analytics.sources.articles.mods import Record
from analytics.sources.articles.page import is_advertisement


def named_files(root: Element) -> dict[str, str]:
    """The files that it names. An article cites a page by that name."""
    return {name: name for part in descendants(root, "resource") if (name := attributes(part).get("filename"))}


class Didl:
    def __init__(self, file: InputFile) -> None:
        issue = next(descendants(root := parse(file), "item"), root)
        self.record = Record(
            title=_said(issue, "title"),
            date=_said(issue, "date"),
            edition=_said(issue, "temporal"),
            language=_said(issue, "language"),
        )
        self.page_records: dict[str, Record] = {}
        self.items = [self._item(item, areas) for item in children(issue, "item") if (areas := _areas(item))]

    def _item(self, item: Element, areas: list[Area]) -> Item:
        kind = Kind.ADVERTISEMENT if is_advertisement(_said(item, "subject")) else Kind.ARTICLE
        return Item(attributes(item).get("identifier", ""), kind, areas, self.record)


def _said(item: Element, name: str) -> str:
    """From an item's own record, and not from those of its parts."""
    found = (field for part in children(item, "component") for field in descendants(part, name))
    return next((" ".join((field.text or "").split()) for field in found), "")


def _areas(item: Element) -> list[Area]:
    return [
        Area(attributes(blocks).get("alto", ""), attributes(block).get("id", ""))
        for blocks in descendants(item, "blocks")
        for block in blocks
    ]
