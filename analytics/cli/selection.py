"""The options that choose a corpus and a selection of it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from analytics.cli.output import say
from analytics.dimensions import DIMENSIONS

if TYPE_CHECKING:
    from analytics.corpus import Corpus, Selection

SELECTION_OPTIONS = (
    click.Option(["--corpus"], metavar="NAME", help="By default impresso, or else example."),
    *(
        click.Option([f"--{name}", plural], multiple=True, metavar=example, help="An id or a name; may be repeated.")
        for name, plural, _, example in DIMENSIONS.values()
    ),
    click.Option(["--groups", "grouping"], metavar="FILE|NAME", help="A grouping: a table, or a shipped or saved one."),
    click.Option(["--group", "groups"], multiple=True, metavar="Axis", help="One of its groups; may be repeated."),
    click.Option(["--topic", "topics"], multiple=True, metavar="sport", help="Or an own label; may be repeated."),
    click.Option(["--genre", "genres"], multiple=True, metavar="news", help="An id or a name; may be repeated."),
    click.Option(["--no-adverts"], is_flag=True, help="Leave adverts out of credits and denominators."),
    click.Option(["--years"], metavar="1940-1944", help="A year, a span of years, or a decade such as 1950s."),
    click.Option(["--decade"], metavar="1940", help="Instead of --years."),
    click.Option(
        ["--role"], type=click.Choice(["signs", "cited", "picture"], False), help="Only credits of this role."
    ),
    click.Option(["--keep-implausible"], is_flag=True, help="Keep mentions outside an agency's plausible years."),
)
AS_GROUPS = click.Option(
    ["--as", "shown"],
    type=click.Choice(["groups", "members"], False),
    help="With --groups. By default groups stand in place of their members, unless one group is selected.",
)
INFERRED = click.Option(["--inferred"], is_flag=True, help="Also count the agencies inferred from other printings.")
MIN_MENTIONS = click.Option(
    ["--min-mentions"],
    type=click.IntRange(min=1),
    help="Mentions in one year that make a link; by default 24.",
)


def take_selection(options: dict[str, Any]) -> tuple[Corpus, Selection]:
    """Open the corpus and read the selection, removing their options. Unset options are removed too."""
    from analytics.corpus import Selection, default_corpus_name, open_corpus
    from analytics.corpus.by_role import in_role
    from analytics.corpus.merged import by_group, merges
    from analytics.corpus.selection import parse_decade, parse_years
    from analytics.corpus.store import EXAMPLE
    from analytics.errors import SelectionError
    from analytics.groups.lookup import grouping_from_option
    from analytics.holdings import holdings
    from analytics.labels.filters import by_labels
    from analytics.wording.cautions import require_pages

    years, decade = options.pop("years"), options.pop("decade")
    if years and decade:
        raise SelectionError("Give --years or --decade, not both.")
    selection = Selection(
        **{name: options.pop(name) for name in (*(one.plural for one in DIMENSIONS.values()), "keep_implausible")},
        years=parse_years(years) if years else parse_decade(decade) if decade else None,
    )
    role, name = options.pop("role"), options.pop("corpus") or default_corpus_name()
    grouping, groups, shown = options.pop("grouping"), options.pop("groups"), options.pop("shown", "members")
    for unset in [option for option, value in options.items() if value is None]:
        del options[unset]
    if name == EXAMPLE:
        from analytics.sources.example import ensure_example

        ensure_example()
    corpus = in_role(open_corpus(name), role) if role else open_corpus(name)
    corpus = by_labels(corpus, options.pop("topics"), options.pop("genres"), adverts=not options.pop("no_adverts"))
    if options.pop("inferred", False):
        from analytics.stories.counting import with_inferred

        corpus = with_inferred(corpus)
    selection = selection.but(grouping=grouping_from_option(corpus, grouping, say) if grouping else None, groups=groups)
    held = holdings(corpus, selection)
    require_pages(corpus, selection, held)
    if corpus.description.simulated:
        say(f"Simulated data: the newspapers and numbers of “{corpus.name}” are invented.")
    if held.implausible and not selection.keep_implausible:
        say(f"Implausible mentions set aside: {held.implausible:,}. --keep-implausible brings them back.")
    if shown == "groups" or (shown is None and merges(selection)):
        return by_group(corpus, selection)
    return corpus, corpus.resolve(selection)
