"""Match the addresses in METS and DIDL files to the pages that are really there."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from analytics.errors import SourceError
from analytics.files.archives import InputFile
from analytics.sources.articles.article import PassedOver, Problem
from analytics.sources.articles.issues import Issue, addresses_in

# Files by their full path, with forward slashes.
Places = Mapping[str, InputFile]
_FOLDERS_UP = 3


def local_path(address: str) -> str:
    """file://./text/p%201.xml, text\\p 1.xml and #text/p 1.xml all mean text/p 1.xml."""
    path = re.sub(r"^#|^file:(//(?=\.)|/+(?=\.))?|^\w+://", "", unquote(address).replace("\\", "/"), flags=re.I)
    return posixpath.normpath(path)


def _comparable(path: str) -> str:
    return re.sub(r"(\.xml|\.txt)?(\.gz|\.bz2|\.xz)?$", "", path.casefold())


class _PageIndex:
    """Finds a page by its address, or by the end of its address once a library's folders have been rearranged."""

    def __init__(self, pages: Places) -> None:
        self._exact = {_comparable(place): place for place in pages}
        self._near: dict[tuple[str, str], list[str]] = defaultdict(list)
        for plain, place in self._exact.items():
            for folder in _folders_above(plain):
                for ending in _endings(plain):
                    self._near[folder, ending].append(place)

    def find(self, mets: str, address: str) -> tuple[int, str] | None:
        """How far the page had to be sought, and its place."""
        path = local_path(address)
        if place := self._exact.get(_comparable(posixpath.normpath(posixpath.join(posixpath.dirname(mets), path)))):
            return 0, place
        for distance, folder in enumerate(_folders_above(_comparable(mets)), 1):
            for ending in _endings(_comparable(path)):
                if len(places := self._near.get((folder, ending), [])) == 1:
                    return 2 * distance + ("/" not in ending), places[0]
        return None


def _folders_above(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts) - 1, -1, -1)][:_FOLDERS_UP]


def _endings(path: str) -> list[str]:
    return list(dict.fromkeys(("/".join(path.split("/")[-2:]), posixpath.basename(path))))


def match_pages(descriptions: Places, pages: Places) -> Iterator[tuple[Issue, list[str]] | Problem | PassedOver]:
    """Each issue with the places of its files. METS files that share a page describe one issue."""
    index = _PageIndex(pages)
    addresses: dict[str, dict[str, str]] = {}
    found: dict[str, dict[str, tuple[int, str]]] = {}
    nearest: dict[str, int] = {}
    for mets, file in descriptions.items():
        try:
            linked = addresses_in(file)
        except SourceError as problem:
            yield Problem(f"{problem} Its pages are read without it.")
            continue
        addresses[mets] = {code: link for code, link in linked.items() if not _OTHER_FILE.search(link)}
        found[mets] = {code: page for code, link in addresses[mets].items() if (page := index.find(mets, link))}
        for distance, place in found[mets].values():
            nearest[place] = min(distance, nearest.get(place, distance))
    # A page belongs to the METS nearest to it, so a missing page is never borrowed from the next issue.
    owned = {
        mets: {code: place for code, (distance, place) in links.items() if distance == nearest[place]}
        for mets, links in found.items()
    }
    for mets, links in owned.items():
        if missing := _missing(addresses[mets], links):
            name = descriptions[mets].name
            more = f" and {len(missing) - 1} more" if len(missing) > 1 else ""
            yield Problem(f"{name} names pages that are missing or are not ALTO: {missing[0]}{more}.")
        elif not links:
            yield PassedOver(descriptions[mets].name)
    for group in _sharing_pages(owned):
        places = list(dict.fromkeys(place for mets in group for place in owned[mets].values()))
        number = {place: number for number, place in enumerate(places)}
        bound = [(descriptions[mets], {code: number[place] for code, place in owned[mets].items()}) for mets in group]
        yield Issue(tuple(pages[place] for place in places), tuple(bound)), [*group, *places]


_OTHER_FILE = re.compile(r"^$|\.(tiff?|jpe?g|jp2|j2k|png|gif|pdf|txt)$", re.IGNORECASE)


def _missing(addresses: Mapping[str, str], found: Mapping[str, str]) -> list[str]:
    """XML files that are not there, although they are filed like the pages that are."""
    paths = {code: local_path(address) for code, address in addresses.items()}
    folders = {posixpath.dirname(paths[code]) for code in found}
    return [
        posixpath.basename(path)
        for code, path in paths.items()
        if code not in found and path.lower().endswith(".xml") and (not found or posixpath.dirname(path) in folders)
    ]


def _sharing_pages(owned: Mapping[str, Mapping[str, str]]) -> list[list[str]]:
    # Imported here: it takes a quarter of a second, which only METS should cost.
    from networkx.utils import UnionFind

    groups = UnionFind()
    for mets, links in owned.items():
        groups.union(mets, *links.values())
    return sorted(sorted(group & owned.keys()) for group in groups.to_sets() if len(group) > 1)
