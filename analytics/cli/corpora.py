"""Commands that build, list and remove corpora."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analytics.cli.output import progress_bar, say

if TYPE_CHECKING:
    from analytics.corpus import Corpus


def summary(corpus: Corpus) -> str:
    from analytics.sources.summary import contents_of

    return f"{corpus.name}: {contents_of(corpus)}{' (simulated)' if corpus.description.simulated else ''}"


def _tell_if_grown(name: str) -> None:
    """Building a corpus again takes away what was added to it."""
    from analytics.corpus.description import read_manifest
    from analytics.corpus.destination import Destination
    from analytics.corpus.schema import FILES
    from analytics.corpus.store import corpus_folder
    from analytics.errors import CorpusError
    from analytics.sources.summary import what_will_go

    with suppress(CorpusError):
        if FILES in read_manifest(corpus_folder(name)).table_bytes:
            say("\n".join(what_will_go(Destination(name, replace=True))))


@click.command()
@click.argument("name", type=click.Choice(["impresso", "us-1916"], False), default="impresso")
@click.option("--from", "path", type=click.Path(path_type=Path), help="impresso’s folder, or us-1916’s archive.")
@click.option("--month", "months", type=click.IntRange(1, 12), multiple=True, help="Only these months of us-1916.")
def fetch(name: str, path: Path | None, months: tuple[int, ...]) -> None:
    """Build a real corpus, from the web or from files: impresso (counts), or us-1916 (front pages, with text)."""
    from analytics.sources import impresso, us_1916

    _tell_if_grown(name)
    if name == us_1916.NAME and not path:
        say(f"Downloading about {us_1916.MEGABYTES} MB. If the build is stopped after that, run it again to go on.")
    elif name != us_1916.NAME and months:
        raise click.UsageError("--month is for us-1916.")
    with progress_bar() as progress:
        if name == us_1916.NAME:
            corpus = us_1916.fetch(months, path, progress)
        else:
            corpus = impresso.build_from_folder(path) if path else impresso.fetch(progress)
    say(f"Built {summary(corpus)}.")


@click.command()
@click.option("--mentions", type=int, help="By default 300,000.")
@click.option("--newspapers", type=int, help="By default 24, and more for very many mentions.")
@click.option("--seed", type=click.IntRange(min=0), help="The same seed gives the same corpus; by default 1.")
@click.option("--name", default="example", show_default=True)
def example(name: str, **options: Any) -> None:
    """Build a simulated corpus. It may replace a simulated one, but never real data."""
    from analytics.corpus import corpus_names, open_corpus
    from analytics.sources.example import build_example

    replace = name in corpus_names() and open_corpus(name).description.simulated
    if replace:
        _tell_if_grown(name)
    given = {option: value for option, value in options.items() if value is not None}
    with progress_bar() as progress:
        corpus = build_example(name, replace=replace, progress=progress, **given)
    say(f"Built {summary(corpus)}.")


@click.group(invoke_without_command=True)
@click.pass_context
def corpora(context: click.Context) -> None:
    """List the stored corpora, or change or remove one."""
    if context.invoked_subcommand:
        return
    from analytics.corpus import corpus_names, open_corpus
    from analytics.errors import CorpusError

    for name in corpus_names():
        try:
            click.echo(summary(open_corpus(name)))
        except CorpusError as problem:
            click.echo(f"{name}: {problem}")
    if not corpus_names():
        say("There is no corpus yet. Try “wireatlas fetch” or “wireatlas example”.")


@corpora.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def remove(name: str, yes: bool) -> None:
    """Delete a corpus and the work saved in it. The files that it was made from are left alone."""
    from analytics.corpus import corpus_names, remove_corpus

    if not yes and name in corpus_names():
        click.confirm(f"Remove the corpus “{name}” for good, with the work saved in it?", abort=True, err=True)
    remove_corpus(name)
    say(f"Removed {name}.")


@corpora.command()
@click.argument("name")
def sources(name: str) -> None:
    """List the files and folders that a corpus was made from."""
    from analytics.corpus import open_stored
    from analytics.corpus.growing import undoable
    from analytics.sources.summary import sources_of

    for source, contents in (held := sources_of(open_stored(name))).items():
        click.echo(f"{source}: {contents}")
    if not held:
        say(f"“{name}” was not made from files.")
    if change := undoable(name):
        say(f"The last change was {change}. “wireatlas corpora undo” takes it back.")


@corpora.command("remove-source")
@click.argument("name")
@click.argument("source")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def remove_source(name: str, source: str, yes: bool) -> None:
    """Take the rows of one file or folder out of a corpus."""
    from analytics.corpus import growing, open_stored
    from analytics.sources.summary import what_removal_takes

    say(what_removal_takes(open_stored(name), source))
    if not yes:
        click.confirm("Go on?", abort=True, err=True)
    with progress_bar() as progress:
        corpus = growing.remove_source(name, source, progress)
    say(f"Now in {summary(corpus)}.")


@corpora.command()
@click.argument("name")
def undo(name: str) -> None:
    """Take back the last addition, replacement or removal of a source."""
    from analytics.corpus import growing, open_corpus

    say(f"Undid {growing.undo(name)}.")
    say(f"Now in {summary(open_corpus(name))}.")


@corpora.command("share-text")
@click.argument("name")
@click.option("--stop", is_flag=True, help="Go back to snippets.")
def share_text(name: str, stop: bool) -> None:
    """Let visitors to a hosted dashboard read and export this corpus's text."""
    from analytics.corpus import open_corpus, sharing
    from analytics.search import results

    results.require_text(open_corpus(name))
    sharing.share_text(name, not stop)
    say(f"Visitors get {'only snippets' if stop else 'the whole text'} of {name}.")
