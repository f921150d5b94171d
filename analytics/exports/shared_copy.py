"""The network of shared copy as files, like those of the network of newspapers and agencies."""

from analytics.corpus import Corpus
from analytics.exports import graph_formats as formats
from analytics.exports.citation import Citation
from analytics.exports.webpage import webpage
from analytics.figures.chart import Chart
from analytics.figures.stories.network import coloured
from analytics.files.spreadsheets import labelled
from analytics.network.graph import Snapshot
from analytics.network.layout import by_force, diameter
from analytics.network.projection import closest
from analytics.wording import say


def shared_copy_file(corpus: Corpus, network: Snapshot, chart: Chart, extension: str, link: str = "") -> bytes:
    """`csv` is the links, and `nodes.csv` the nodes."""
    links, nodes = labelled(network.links, chart.simulated), network.nodes
    if extension == "csv":
        return formats.links_csv(Snapshot(nodes, links))
    layout = by_force(closest(network))
    x, y = zip(*(layout.places[node] for node in nodes.index), strict=True)
    size = diameter(nodes["degree"].to_numpy(), nodes["degree"].max()) / 2
    styled = Snapshot(
        labelled(
            coloured(corpus, nodes).assign(size=size, x=x, y=[layout.height - down for down in y]), chart.simulated
        ),
        links,
    )
    if extension == "nodes.csv":
        return formats.nodes_csv(styled, chart.cautions)
    about = [
        say("chart.simulated") * chart.simulated + f" {chart.scope}.",
        chart.cautions,
        Citation.of(chart, link).text(),
    ]
    graph = formats.as_graph(styled, " ".join(about).strip())
    if extension == "html":
        return webpage(chart, about, formats.to_json(graph).decode())
    return formats.GRAPH_FORMATS[extension](graph)
