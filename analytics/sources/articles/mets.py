"""A METS file: which ALTO files it names, and which of their areas make up each article."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from analytics.files.archives import InputFile
from analytics.files.markup import Element, attributes, children, descendants, name_of, parse
from analytics.sources.articles.article import Kind
from analytics.sources.articles.mods import Record, date_of_printing, labelled, merged, read_record
from analytics.sources.articles.page import is_advertisement

_ARTICLE = re.compile(r"arti[ck][el]|^news$|^story$")
_MASTHEAD = re.compile(r"^title_?section$|masthead|nameplate|imprint|publishing_?stmt")
_WHOLE = re.compile(r"newspaper|periodical|volume|issue|edition|supplement|^(content|year|month|day|page)$")
_HEADING = re.compile(r"head|title")


class Area(NamedTuple):
    file: str
    begin: str | None = None
    end: str | None = None


class Item(NamedTuple):
    code: str
    kind: Kind
    areas: list[Area]
    record: Record


def linked_files(root: Element) -> dict[str, str]:
    """The address of each file in the file section, by its id."""
    return {
        attributes(file).get("id", ""): attributes(location).get("href", "")
        for section in children(root, "filesec")
        for file in descendants(section, "file")
        for location in children(file, "flocat")[:1]
    }


class Mets:
    def __init__(self, file: InputFile) -> None:
        root = parse(file)
        self._records = {attributes(section).get("id"): read_record(section) for section in children(root, "dmdsec")}
        maps = children(root, "structmap")
        self._divisions = {attributes(div).get("id"): div for tree in maps for div in descendants(tree, "div")}
        self._links = _links(root)
        logical = [tree for tree in maps if _is_logical(tree)][:1]
        self._issues = {div for tree in logical or maps for div in descendants(tree, "div") if _type(div) == "issue"}
        self.record = self._describe_issue(root, [*logical, *maps])
        self.items = [item for tree in logical for top in children(tree, "div") for item in self._items(top, [])]
        # A file that several articles share as a whole cannot be divided among them: it is read as a page.
        users = Counter(file for item in self.items for file in {area.file for area in item.areas})
        for item in self.items:
            item.areas[:] = [area for area in item.areas if area.begin or users[area.file] == 1]
        pointers = {
            attributes(pointer).get("fileid", ""): pointer
            for tree in maps
            if tree not in logical
            for pointer in descendants(tree, "fptr", "area")
        }
        self.page_records = {file: self._inherited(pointer) for file, pointer in pointers.items()}

    def _describe_issue(self, root: Element, maps: list[Element]) -> Record:
        """Records of the outermost divisions, then any that is dated, then the labels."""
        outer = []
        for tree in maps:
            level = children(tree, "div")
            while len(level) == 1 and not _ARTICLE.search(_type(level[0])) and _type(level[0]) != "section":
                outer.append(level[0])
                level = children(level[0], "div")
        own = [record for div in outer for record in self._own(div)]
        articles = (div for tree in maps for div in descendants(tree, "div") if _ARTICLE.search(_type(div)))
        headlined = {record for div in articles for record in self._own(div)}
        dated = [Record(date=r.date) if r in headlined else r for r in self._records.values() if r.date]
        labels = [labelled(attributes(element).get("label", "")) for element in (root, *outer)]
        named = [Record(title=attributes(div).get("label", "")) for div in outer if _type(div) == "newspaper"]
        # Templates leave their placeholders behind as labels.
        named = [record for record in named if not re.fullmatch(r"[A-Z]+(_[A-Z]+)+|UNKNOWN", record.title)]
        found = [*own, *dated, *labels]
        # The newspaper's own record may give its first year, where the issue's gives the day.
        issue = [record for div in outer if div in self._issues for record in self._own(div)]
        date = date_of_printing([*(record.date for record in (*issue, *found)), *map(_ordered_by, outer)])
        return replace(merged([*found, *named]), date=date)

    def _own(self, div: Element) -> list[Record]:
        return [self._records[code] for code in attributes(div).get("dmdid", "").split() if code in self._records]

    def _inherited(self, element: Element) -> Record:
        """The issue's record, with the nearest language and, where a file holds several issues, the nearest one."""
        divisions = (element, *element.iterancestors())
        language = next((record.language for div in divisions for record in self._own(div) if record.language), "")
        issues = [div for div in divisions if div in self._issues][:1] if len(self._issues) > 1 else []
        issue = merged(record for div in issues for record in (*self._own(div), labelled(div.get("LABEL", ""))))
        date = date_of_printing([issue.date, *map(_ordered_by, divisions)]) if issues else ""
        return Record(date=date, edition=issue.edition, language=language).filled_from(self.record)

    def _items(self, div: Element, heading: list[Area]) -> Iterator[Item]:
        """Articles and other items under a division. A section's heading goes to the first that follows it."""
        kind, parts = _type(div), children(div, "div")
        nested = any(_stands_alone(_type(inner)) for part in parts for inner in descendants(part, "div"))
        outermost = name_of(div.getparent()) != "div"
        if is_advertisement(kind) or _MASTHEAD.search(kind):
            yield self._item(div, Kind.ADVERTISEMENT, [])
        elif _ARTICLE.search(kind) and not (nested and not self._has_own_text(div)):
            yield self._item(div, Kind.ARTICLE, heading)
        elif nested or outermost or _WHOLE.search(kind):
            for part in parts:
                if _HEADING.search(_type(part)) and not _MASTHEAD.search(_type(part)):
                    heading += self._areas(part)
                else:
                    yield from self._items(part, heading)
        else:
            picture = re.search("illustration|image|picture|photo", kind)
            yield self._item(div, Kind.REMAINDER if picture else Kind.ARTICLE, [] if picture else heading)

    def _has_own_text(self, div: Element) -> bool:
        """Whether an article is more than a wrapper around other articles."""
        parts = [part for part in children(div, "div") if not _HEADING.search(_type(part))]
        return not all(any(_ARTICLE.search(_type(inner)) for inner in descendants(part, "div")) for part in parts)

    def _item(self, div: Element, kind: Kind, heading: list[Area]) -> Item:
        areas = [*heading, *self._areas(div)]
        heading.clear()
        code = attributes(div).get("id") or f"line{div.sourceline}"
        return Item(code, kind, areas, self._inherited(div))

    def _areas(self, div: Element) -> list[Area]:
        areas = _pointed_at(div)
        if areas:
            return areas
        linked = (
            self._divisions.get(target)
            for inner in descendants(div, "div")
            for target in self._links.get(attributes(inner).get("id", ""), ())
        )
        # A link to a page says where an article is, not which words are its own.
        parts = [part for part in linked if part is not None and _type(part) not in ("page", "physsequence")]
        return [area for part in parts for area in _pointed_at(part) if area.begin]


def _type(div: Element) -> str:
    return attributes(div).get("type", "").lower().rpartition(":")[2]


def _ordered_by(div: Element) -> str:
    """The DFG's profile dates its years, months and days by the label that sorts them."""
    label = attributes(div).get("orderlabel", "")
    return label if _WHOLE.search(_type(div)) and re.fullmatch(r"\d{4}(-\d\d){1,2}", label) else ""


def _stands_alone(kind: str) -> bool:
    return bool(_ARTICLE.search(kind)) or is_advertisement(kind)


def _is_logical(tree: Element) -> bool:
    described = attributes(tree)
    named = "logical" in f"{described.get('type')} {described.get('label')}".lower()
    return named or ("type" not in described and any(_ARTICLE.search(_type(div)) for div in descendants(tree, "div")))


def _pointed_at(div: Element) -> list[Area]:
    areas = []
    for pointer in descendants(div, "fptr"):
        inner = [attributes(area) for area in descendants(pointer, "area")]
        file = attributes(pointer).get("fileid", "")
        for area in inner or [{}]:
            if area.get("begin") or "coords" not in area:
                areas.append(Area(area.get("fileid", file), area.get("begin") or None, area.get("end")))
    return areas


def _links(root: Element) -> dict[str, list[str]]:
    """The divisions that the structural links tie each division to, in either direction."""
    pairs = []
    for section in children(root, "structlink"):
        pairs += [(link.get("from", ""), link.get("to", "")) for link in map(attributes, children(section, "smlink"))]
        for group in children(section, "smlinkgrp"):
            labels = defaultdict(list)
            locators = [attributes(locator) for locator in children(group, "smlocatorlink")]
            for locator in locators:
                labels[locator.get("label")].append(locator.get("href", ""))
            for arc in map(attributes, children(group, "smarclink")):
                pairs += [(start, end) for start in labels[arc.get("from")] for end in labels[arc.get("to")]]
    links = defaultdict(list)
    for pair in pairs:
        start, end = (address.rpartition("#")[2] for address in pair)
        links[start].append(end)
        links[end].append(start)
    return links
