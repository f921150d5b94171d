"""`wireatlas network`: a snapshot of the network as a file."""

from pathlib import Path
from typing import Any

import click

from analytics.cli.output import OUT_FILE, deliver
from analytics.cli.selection import MIN_MENTIONS, SELECTION_OPTIONS, take_selection


@click.command(params=[*SELECTION_OPTIONS, MIN_MENTIONS])
@click.option("--out", type=OUT_FILE, required=True, help="A .gexf file.")
def network(out: Path, **options: Any) -> None:
    """Write the newspaper-agency network of a selection."""
    from analytics.network import graph
    from analytics.network.export import to_gexf

    if out.suffix.lower() != ".gexf":
        raise click.ClickException("A network is written as .gexf.")
    corpus, selection = take_selection(options)
    deliver(to_gexf(graph.network(corpus, selection, **options)), out)
