"""`wireatlas network`: the network of a selection as a file."""

from pathlib import Path
from typing import Any

import click

from analytics.cli.output import OUT_FILE, deliver, progress_bar, say
from analytics.cli.selection import AS_GROUPS, INFERRED, MIN_MENTIONS, SELECTION_OPTIONS, take_selection

_EXTENSIONS = (".gexf", ".graphml", ".json", ".csv", ".html", ".zip")


def _one_of(*values: str) -> click.Choice:
    return click.Choice(values, case_sensitive=False)


@click.command(params=[*SELECTION_OPTIONS, AS_GROUPS, INFERRED, MIN_MENTIONS])
@click.option("--out", type=OUT_FILE, required=True, help=f"A file ending in {', '.join(_EXTENSIONS)}.")
@click.option("--by", type=_one_of("decade", "year"), help="The periods of a .zip; or a .gexf with a timeline.")
@click.option("--layout", type=_one_of("columns", "force"), help="By default two columns.")
@click.option("--silent", is_flag=True, help="Include titles that were digitised but have no link.")
@click.option("--projection", type=_one_of("newspaper", "agency"), help="Only this kind of node, tied by likeness.")
@click.option("--by-community", is_flag=True, help="Colour nodes by community.")
@click.option("--seed", type=click.IntRange(min=0), help="For communities and the force layout; by default 1.")
def network(out: Path, by: str | None, **options: Any) -> None:
    """Write the newspaper-agency network of a selection.

    NAME.csv holds the links; the nodes go beside it, in NAME-nodes.csv. A .zip holds a snapshot of each decade.
    """
    from analytics.exports.network_files import NetworkView
    from analytics.wording.network import network_words

    extension = out.suffix.lower()
    if extension not in _EXTENSIONS:
        raise click.ClickException(f"A network is written as {', '.join(_EXTENSIONS)}; not as “{out.name}”.")
    if by and extension not in (".zip", ".gexf"):
        raise click.ClickException("--by needs a .zip or a .gexf file.")
    if options["projection"] and (by or extension == ".zip"):
        raise click.ClickException("A projection is of one period; it does not go with --by or a .zip.")
    corpus, selection = take_selection(options)
    export = NetworkView(corpus, selection, **options)
    say(network_words(export.snapshot()))
    if extension == ".zip":
        with progress_bar() as report:
            content = export.archive(by or "decade", report)
    else:
        content = export.timeline(by) if by else export.file(extension[1:])
    deliver(content, out)
    if extension == ".csv":
        deliver(export.file("nodes.csv"), out.with_stem(f"{out.stem}-nodes"))
