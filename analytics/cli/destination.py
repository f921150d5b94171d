"""The options that say which corpus an import or a detection goes to."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from analytics.cli.corpora import summary
from analytics.cli.output import inputs, say

if TYPE_CHECKING:
    from analytics.corpus.destination import Destination, Stored

_OPTIONS = (
    click.option("--name", help="The corpus to make, add to or replace."),
    click.option("--add", is_flag=True, help="Add to the stored corpus of this name."),
    click.option("--replace", is_flag=True, help="Replace a corpus of the same name."),
    click.option(
        "--overlap",
        type=click.Choice(["old", "new", "both"], case_sensitive=False),
        help="Which rows count where added files overlap stored ones.",
    ),
)


def options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def chosen(
    name: str | None, add: bool, replace: bool, overlap: str | None, *, title: str = "", credit: str = ""
) -> Destination | None:
    """The checked destination, or None without a name. Says what a replacement will remove."""
    from analytics.corpus.destination import Destination
    from analytics.sources.summary import what_will_go

    if overlap and not add:
        raise click.UsageError("--overlap goes with --add.")
    if add and not name:
        raise click.UsageError("Say with --name which corpus to add to.")
    if name is None:
        return None
    destination = Destination(name, add, replace, overlap, title, credit)
    destination.check()
    for line in what_will_go(destination, {path.name for path in inputs()}):
        say(line)
    return destination


def tell(destination: Destination, stored: Stored, verb: str) -> None:
    """`verb` is for a corpus that was made anew, as in “Imported”."""
    for note in stored.notes:
        say(note)
    say(f"{'Now in' if destination.add else verb} {summary(stored.corpus)}.")
