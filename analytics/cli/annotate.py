"""`wireatlas annotate`: bring a stored corpus up to today's annotators."""

from typing import Any

import click

from analytics.cli.detect import scheduler_option, workers_option
from analytics.cli.output import progress_bar, say


@click.command()
@click.argument("name")
@click.option("--again", is_flag=True, help="Read the text even if nothing is missing, as after an upgrade.")
@workers_option
@scheduler_option
def annotate(name: str, **options: Any) -> None:
    """Add dispatches, datelines, places, topics and stories to a corpus that has text but lacks them."""
    from analytics.corpus import open_stored
    from analytics.sources.annotating import annotate_corpus

    before = open_stored(name)
    if not before.has_text:
        raise click.ClickException(f"The corpus “{name}” has no text to read. “wireatlas detect” makes one that has.")
    with progress_bar() as progress:
        after = annotate_corpus(name, progress=progress, **options)
    if after.folder == before.folder:
        say(f"Nothing was added to {name}: {'it is simulated' if after.description.simulated else 'it lacks nothing'}.")
    else:
        say(f"Annotated the text of {name}. “wireatlas corpora undo” takes that back.")
