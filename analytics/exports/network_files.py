"""Networks to take away: a snapshot, an archive of snapshots, or one file that changes over time."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import pandas as pd

from analytics.cautions.column import cautioned
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.selection import Years
from analytics.errors import WireAtlasError
from analytics.exports import graph_formats as formats
from analytics.exports.citation import Citation
from analytics.exports.webpage import webpage
from analytics.figures.chart import Chart
from analytics.figures.finishing import cautions_of, finished
from analytics.figures.network.graph import communities_chart, group_colour, network_chart, projection_chart
from analytics.figures.network.widths import coloured
from analytics.files.spreadsheets import labelled, to_csv
from analytics.network.communities import NO_COMMUNITY, SEED, Division, divide, membership
from analytics.network.graph import Snapshot, as_edges, assemble, merged, snapshot
from analytics.network.history import around, structure
from analytics.network.layout import WIDTH, Positions, arrange, diameter
from analytics.network.links import MIN_MENTIONS
from analytics.network.periods import Periods, every, links_by_period
from analytics.network.projection import closest, project
from analytics.wording import describe, listed, say
from analytics.wording.groups import grouping_citation

FORMATS = (*formats.GRAPH_FORMATS, "csv", "nodes.csv", "html")
_COLUMNS = """\
Each period has a GEXF file for Gephi, and a nodes and a links table for Gephi or Palladio.
A node has the same position in every period. density.csv has a row for each year.

weight             all mentions of the pair in the period
per_million_words  the same, out of that newspaper's words in the period
degree, strength   a node's links, and the mentions on them
centrality         two-mode eigenvector centrality; 1 for the first newspaper and the first agency
community          numbered within each period; 0 unless the verdict is clear
verdict            clear, weak or none: whether the network divides better than chance
louvain_group      Louvain's division, whether or not it is real
stability          the share of runs in which a node stayed with its group"""


@dataclass(frozen=True)
class NetworkView:
    """One view of the network, from which its chart and files are made. Files hold all of it, drawn or not."""

    corpus: Corpus
    selection: Selection = EVERYTHING
    min_mentions: int = MIN_MENTIONS
    seed: int = SEED
    layout: str = "columns"
    silent: bool = False
    # A kind of node, for the projection onto it.
    projection: str | None = None
    # Whether nodes take their community's colour and not their agency's.
    by_community: bool = False
    # The node that the drawing isolates.
    focus: str | None = None
    # The address of the view, for the citation.
    link: str = ""

    def snapshot(self) -> Snapshot:
        return _snapshot(self.corpus, self.selection, self.min_mentions, self.silent)

    def division(self) -> Division:
        return _division(self.corpus, self.selection, self.min_mentions, self.seed)

    def scope(self, selection: Selection | None = None, periods: Iterable[str] = ()) -> str:
        """The caption of the view, which names the threshold unless it is the usual one."""
        scope = describe(self.corpus, selection or self.selection, periods)
        return (
            scope if self.min_mentions == MIN_MENTIONS else say("scope.threshold", scope=scope, least=self.min_mentions)
        )

    def chart(self) -> Chart:
        network, selection = self.snapshot(), self.selection
        if self.projection:
            chart = projection_chart(self.corpus, network, project(network, self.projection), seed=self.seed)
        elif self.by_community and len(network.links):
            members = membership(self.corpus, selection, network, self.division())
            chart = communities_chart(self.corpus, network, self.division(), members, self.min_mentions)
        else:
            chart = network_chart(
                self.corpus, network, self.min_mentions, layout=self.layout, focus=self.focus, seed=self.seed
            )
            selection = around(selection, self.focus).but(years=selection.years) if self.focus else selection
        return finished(chart, self.corpus, selection, scope=self.scope(selection))

    def file(self, extension: str) -> bytes:
        """One snapshot. `csv` is the links, and `nodes.csv` the nodes."""
        if extension not in FORMATS:
            raise WireAtlasError(f"A snapshot is written as {listed(FORMATS, 'or')}; not as “{extension}”.")
        network = self.snapshot()
        shown = project(network, self.projection) if self.projection else network
        if extension == "csv":
            return formats.links_csv(Snapshot(shown.nodes, self._links(shown)))
        division = self._divide(network)
        placed = closest(shown) if self.projection else shown
        layout = arrange(self.corpus, placed, "force" if self.projection else self.layout, seed=self.seed)
        styled = self._with_looks(shown, layout, division)
        if extension == "nodes.csv":
            return formats.nodes_csv(styled, cautions_of(self.corpus, self.selection))
        graph = formats.as_graph(styled, " ".join(self._about()))
        if extension in formats.GRAPH_FORMATS:
            return formats.GRAPH_FORMATS[extension](graph)
        chart = self.chart()
        return webpage(chart, self._about(chart=chart), formats.to_json(graph).decode())

    def archive(
        self, periods: str | Sequence[Years] = "decade", progress: Callable[[float, str], None] = lambda *_: None
    ) -> bytes:
        """A ZIP with a snapshot of each `decade`, `year` or given period, the density table and a README."""
        found, layout = self._over_time(periods)
        links = dict(iter(found.links.groupby("period")))
        digitised = found.digitised.groupby("period")["newspaper"]
        prefix = "simulated-" if self.corpus.description.simulated else ""
        contents = []
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for done, (period, years) in enumerate(found.years.items()):
                progress(done / len(found.years), period)
                if period not in links:
                    contents.append(f"{period}: no links, so no files")
                    continue
                network = assemble(self.corpus, links[period], digitised.get_group(period) if self.silent else ())
                styled = self._with_looks(network, layout, self._divide(network), years)
                name = prefix + period.replace("–", "-")
                graph = formats.as_graph(styled, " ".join(self._about(years)))
                archive.writestr(f"{name}.gexf", formats.to_gexf(graph))
                archive.writestr(
                    f"{name}-nodes.csv",
                    formats.nodes_csv(styled, cautions_of(self.corpus, self.selection.but(years=years))),
                )
                archive.writestr(f"{name}-links.csv", formats.links_csv(styled))
                contents.append(f"{period}: {say('counted.link', count=len(network.links))}")
            yearly = structure(self.corpus, found.covering, min_mentions=self.min_mentions)
            archive.writestr("density.csv", to_csv(labelled(yearly, self.corpus.description.simulated)))
            parts = [
                "\n".join(self._about(None if isinstance(periods, str) else found.covering.years)),
                _COLUMNS,
                "\n".join(contents),
            ]
            archive.writestr("README.txt", "\n\n".join(parts) + "\n")
        return buffer.getvalue()

    def timeline(self, by: str = "year") -> bytes:
        """One GEXF for Gephi's timeline. Nodes and links have spells, and a link's `mentions` change over time."""
        found, layout = self._over_time(by)
        whole = self.snapshot()
        styled = self._with_looks(whole, layout, self._divide(whole))
        # Gephi Lite's reader fails on links that have both fixed and changing attributes.
        bare = Snapshot(styled.nodes, styled.links[["source", "target", "weight"]])
        graph = formats.as_graph(bare, " ".join(self._about()))
        graph.graph["mode"] = "dynamic"
        alive = defaultdict(set)
        edges = as_edges(found.links)
        for period, *ends, mentions in edges[["period", "source", "target", "weight"]].to_numpy().tolist():
            first, last = found.years[period]
            # As floats, since NetworkX would give whole years a time format that GEXF does not have.
            graph.edges[ends].setdefault("mentions", []).append((mentions, float(first), float(last)))
            for end in ends:
                alive[end].add((first, last))
        for period, newspaper in found.digitised.to_numpy().tolist() if self.silent else ():
            alive[f"newspaper:{newspaper}"].add(found.years[period])
        for node, about in graph.nodes(data=True):
            about["spells"] = _spells(alive[node])
        for *_, about in graph.edges(data=True):
            about["spells"] = _spells((first, last) for _, first, last in about["mentions"])
        return formats.to_gexf(graph)

    def _over_time(self, periods: str | Sequence[Years]) -> tuple[Periods, Positions]:
        spans = every(self.corpus, self.selection, periods) if isinstance(periods, str) else periods
        found = links_by_period(self.corpus, self.selection, spans, min_mentions=self.min_mentions)
        whole = merged(self.corpus, found, silent=self.silent)
        return found, arrange(self.corpus, whole, self.layout, seed=self.seed)

    def _divide(self, network: Snapshot) -> Division | None:
        return divide(network, seed=self.seed, verdict_only=True) if len(network.links) else None

    def _with_looks(
        self, network: Snapshot, layout: Positions, division: Division | None, years: Years | None = None
    ) -> Snapshot:
        """Give each node its community, colour, size and position."""
        nodes = coloured(self.corpus, network.nodes)
        if division:
            groups = division.members.reindex(nodes.index)
            whole_numbers = groups[["community", "louvain_group"]].fillna(NO_COMMUNITY).astype(int)
            nodes = nodes.assign(**whole_numbers, stability=groups["stability"], verdict=division.verdict)
            if self.by_community:
                nodes["colour"] = nodes["louvain_group"].map(group_colour)
        # Gephi's y runs upwards; and long columns must stand further apart.
        stretch = max(1, layout.height / WIDTH) if layout.columns else 1
        places = pd.DataFrame([layout.places[node] for node in nodes.index], nodes.index, ["x", "y"], dtype=float)
        nodes = nodes.assign(
            size=diameter(nodes["degree"].to_numpy(), nodes["degree"].max()) / 2,
            x=(places["x"] * stretch).round(1),
            y=(layout.height - places["y"]).round(1),
        )
        return Snapshot(labelled(nodes, self.corpus.description.simulated), self._links(network, years))

    def _links(self, network: Snapshot, years: Years | None = None) -> pd.DataFrame:
        links = network.links
        if not self.projection:
            links = cautioned(self.corpus, self.selection.but(years=years or self.selection.years), links)
            # Graph formats leave out what is missing.
            links["caution"] = links["caution"].replace("", None)
        return labelled(links, self.corpus.description.simulated)

    def _about(self, years: Years | None = None, chart: Chart | None = None) -> list[str]:
        """Everything needed to make the file again, and to cite it."""
        scope = describe(self.corpus, selection := self.selection.but(years=years or self.selection.years))
        title = f"Network of {self.projection} likeness" if self.projection else "Network of newspapers and agencies"
        title, scope = (chart.title, chart.scope) if chart and self.focus else (title, scope)
        simulated = "Simulated data: the newspapers and numbers are invented. " * self.corpus.description.simulated
        groups = grouping_citation(self.corpus, self.selection)
        return [
            f"{simulated}Selection: {scope}.",
            *filter(None, [cautions_of(self.corpus, selection)]),
            f"Corpus: {self.corpus.name}.",
            f"Threshold: {say('counted.mention', count=self.min_mentions)} in one year.",
            f"Seed: {self.seed}.",
            f"Citation: {Citation(title, scope, self.corpus, self.link, groups).text()}",
        ]


# Most clicks on the Network page redraw the same network.
@lru_cache(maxsize=16)
def _snapshot(corpus: Corpus, selection: Selection, min_mentions: int, silent: bool) -> Snapshot:
    return snapshot(corpus, selection, min_mentions=min_mentions, silent=silent)


@lru_cache(maxsize=32)
def _division(corpus: Corpus, selection: Selection, min_mentions: int, seed: int) -> Division:
    return divide(_snapshot(corpus, selection, min_mentions, False), seed=seed)


def _spells(periods: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    """The first and last year of each unbroken run."""
    years = sorted(year for first, last in periods for year in range(int(first), int(last) + 1))
    runs = ([year for _, year in run] for _, run in groupby(enumerate(years), lambda pair: pair[1] - pair[0]))
    return [(float(run[0]), float(run[-1])) for run in runs]
