"""The real corpus: the study's yearly mention counts, and impresso's record of what is digitised."""

import hashlib
import io
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd

from analytics.corpus import Corpus, Description, Source, write_corpus
from analytics.corpus.progress import Progress, unreported
from analytics.corpus.store import REAL
from analytics.errors import SourceError
from analytics.published import STUDY_CREDIT
from analytics.sources.downloads import Pin, download, pins

GRAPH, MANIFEST = "G_yearly.gexf", "rebuilt_v1-1-1.json"
# The graph calls these French, but they are written mainly in German or Luxembourgish.
_GERMAN_TITLES = (
    "FZG", "VHT", "luxwort", "obermosel", "tageblatt", "luxland", "dunioun", "onsjongen", "waeschfra",
)  # fmt: skip
_LARGEST_FILE = 20_000_000


def fetch(progress: Progress = unreported, files: Iterable[Pin] | None = None) -> Corpus:
    """Download the two pinned files and build `impresso`."""
    contents = download(list(files or pins()), progress)
    progress(1.0, "Building the corpus")
    return build_from_files(contents)


def build_from_folder(folder: Path) -> Corpus:
    if not folder.is_dir():
        raise SourceError(f"{folder} is not a folder. Name the folder that holds {GRAPH} and {MANIFEST}.")
    # Browsers rename downloads ("G_yearly (1).gexf.txt"), so any file that begins alike is tried.
    stems = tuple(Path(pin.file).stem.casefold() for pin in pins())
    try:
        found = [p for p in folder.iterdir() if p.name.casefold().startswith(stems) and p.is_file()]
        contents = {p.name: p.read_bytes() for p in found if p.stat().st_size < _LARGEST_FILE}
    except OSError as error:
        raise SourceError(f"{error.filename} cannot be read: {error.strerror}.") from error
    return build_from_files(contents)


def build_from_files(contents: Mapping[str, bytes]) -> Corpus:
    """Build `impresso` from the two files, which are known by their checksums whatever their names."""
    by_checksum = {hashlib.sha256(content).hexdigest(): content for content in contents.values()}
    for pin in pins():
        if pin.sha256 not in by_checksum:
            present = any(name.casefold().startswith(Path(pin.file).stem.casefold()) for name in contents)
            cause = "is incomplete or another version: its checksum is wrong" if present else "is missing"
            raise SourceError(f"{pin.file} {cause}. Download it from {pin.url}")
    files = {pin.file: by_checksum[pin.sha256] for pin in pins()}
    newspapers, counts = _read_graph(files[GRAPH])
    coverage = read_coverage(json.loads(files[MANIFEST]))
    description = Description(
        title="impresso: Swiss and Luxembourg newspapers",
        credit=STUDY_CREDIT,
        sources=tuple(Source(pin.file, pin.sha256) for pin in pins()),
    )
    return write_corpus(
        REAL,
        description,
        counts=counts.assign(source_file=GRAPH),
        # Most other titles joined impresso after the detection run, so they are not zeros.
        coverage=coverage[coverage["newspaper"].isin(newspapers["newspaper"])].assign(source_file=MANIFEST),
        newspapers=newspapers,
        replace=True,
    )


def read_coverage(manifest: Mapping[str, Any]) -> pd.DataFrame:
    """Issues, items and words per title and year, from an impresso manifest."""
    return pd.DataFrame(
        {
            "newspaper": medium["media_title"],
            "year": int(entry["element"].rsplit("-", 1)[1]),
            "issues": entry["nps_stats"].get("issues"),
            "items": entry["nps_stats"].get("content_items_out"),
            "words": entry["nps_stats"].get("ft_tokens"),
        }
        for medium in manifest["media_list"]
        for entry in medium["media_statistics"]
        if entry["granularity"] == "year"
    )


def _read_graph(content: bytes) -> tuple[pd.DataFrame, pd.DataFrame]:
    graph = nx.read_gexf(io.BytesIO(content))
    titles = {code: node for code, node in graph.nodes(data=True) if node["bipartite"] == 0}
    newspapers = pd.DataFrame(
        {
            "newspaper": code,
            "title": node["title"],
            "country": node["country"],
            "language": "de" if code in _GERMAN_TITLES else node["language"],
            "listed_from": int(node["start_year"]),
            "listed_to": int(node["end_year"]),
        }
        for code, node in titles.items()
    )
    counts = pd.DataFrame(
        {"newspaper": newspaper, "agency": agency, "year": edge["year"], "mentions": int(edge["weight"])}
        for newspaper, agency, edge in graph.edges(titles, data=True)
    )
    return newspapers, counts
