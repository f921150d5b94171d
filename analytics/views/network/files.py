"""The network files that a view offers."""

from collections.abc import Callable, Sequence
from functools import partial

from analytics.corpus.selection import Years
from analytics.exports.citation import Citation
from analytics.exports.network_files import NetworkView
from analytics.views.blocks import File, Files

_SNAPSHOTS = {
    "gexf": ("Gephi (GEXF)", ".gexf"),
    "graphml": ("GraphML", ".graphml"),
    "nodes.csv": ("Nodes (CSV)", "-nodes.csv"),
    "csv": ("Links (CSV)", "-links.csv"),
    "json": ("Node-link JSON", ".json"),
    "html": ("Web page (HTML)", ".html"),
}


def offer(**groups: Sequence[File]) -> Files:
    headings = {
        "whole": "This network, whole",
        "series": "Over time",
        "each": "A snapshot of each",
        "ties": "Every tie, drawn or not",
    }
    return Files(
        "Network files for Gephi, Palladio and the web",
        {headings[name]: files for name, files in groups.items() if files},
    )


def _name(network: NetworkView, title: str, scope: str = "") -> str:
    return Citation(title, scope or network.scope(), network.corpus).filename()


def in_every_format(name: str, build: Callable[[str], bytes]) -> list[File]:
    return [File(label, name + ending, partial(build, one)) for one, (label, ending) in _SNAPSHOTS.items()]


def snapshots(network: NetworkView, extensions: Sequence[str] = tuple(_SNAPSHOTS)) -> list[File]:
    name = _name(network, f"{network.projection or ''} network")
    isolated = {"html": f"{name}-{_name(network, network.focus.partition(':')[2], ' ')}"} if network.focus else {}
    return [
        File(_SNAPSHOTS[one][0], isolated.get(one, name) + _SNAPSHOTS[one][1], partial(network.file, one))
        for one in extensions
    ]


def archive(network: NetworkView, what: str, periods: str | Sequence[Years], scope: str = "") -> list[File]:
    return [File(f"{what} (ZIP)", f"{_name(network, f'network {what}', scope)}.zip", partial(network.archive, periods))]


def series(network: NetworkView) -> list[File]:
    timeline = File("Gephi timeline (GEXF)", f"{_name(network, 'network timeline')}.gexf", network.timeline)
    return [*archive(network, "Every decade", "decade"), *archive(network, "Every year", "year"), timeline]
