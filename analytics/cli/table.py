"""`wireatlas table KIND`: any analysis as a table."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import click

from analytics.cli.output import OUT_FILE, deliver, say
from analytics.cli.selection import MIN_MENTIONS, SELECTION_OPTIONS, take_selection


def _choice(name: str, *values: str) -> click.Option:
    return click.Option([name], type=click.Choice(values, case_sensitive=False), default=values[0], show_default=True)


_BY = _choice("--by", "year", "decade", "month")
_PANEL = click.Option(["--fixed-panel"], is_flag=True, help="Only titles digitised throughout the selected years.")
_SPLITS = ("agency", "newspaper", "country", "language")
_OUT = click.Option(["--out"], type=OUT_FILE, help="A .csv or .xlsx file; by default CSV on standard output.")

# Kind: the function that takes (corpus, selection, **options), what it gives, and its options.
KINDS: dict[str, tuple[str, str, list[click.Option]]] = {
    "trends": (
        "analytics.trends:trends",
        "Mentions, rates and shares over time.",
        [_BY, _choice("--split", *_SPLITS, "none"), _PANEL],
    ),
    "articles": (
        "analytics.trends:article_share",
        "The share of articles that credit an agency.",
        [_BY, _choice("--split", "none", *_SPLITS), _PANEL],
    ),
    "lifecycles": ("analytics.lifecycles:lifecycles", "Each agency's dates, peak and stray mentions.", []),
    "newspapers": ("analytics.newspapers:newspapers", "The agencies that each newspaper credits.", []),
    "density": (
        "analytics.network.density:density",
        "Links, newspapers, agencies and density by year.",
        [MIN_MENTIONS, _choice("--method", "default", "thesis")],
    ),
    "communities": (
        "analytics.network.communities:communities",
        "Each node's community, and how stable it is.",
        [MIN_MENTIONS, click.Option(["--seed"], type=click.IntRange(min=0), help="By default 1.")],
    ),
    "coverage": ("analytics.coverage:coverage", "What is digitised, and which years look too thin.", []),
    "handovers": ("analytics.changes.handovers:handovers", "Lasting changes of supplier.", []),
    "breaks": ("analytics.changes.breaks:breaks", "Lasting jumps and falls in a newspaper's rate.", []),
}


def _command(kind: str) -> click.Command:
    analysis, summary, own_options = KINDS[kind]

    def run(out: Path | None, **options: Any) -> None:
        from analytics.files.spreadsheets import labelled, to_csv, to_xlsx
        from analytics.panel import fixed_panel

        extension = out.suffix.lower() if out else ""
        if extension not in ("", ".csv", ".txt", ".xlsx"):
            raise click.ClickException(f"A table is written as .csv or .xlsx; not as {extension}.")
        corpus, selection = take_selection(options)
        if options.pop("fixed_panel", False):
            selection = fixed_panel(corpus, selection)
        options = {name: None if value == "none" else value for name, value in options.items()}
        result = labelled(resolve_name(analysis)(corpus, selection, **options), corpus.description.simulated)
        if result.empty:
            say("The table has no rows for this selection.")
        deliver(to_xlsx(result) if extension == ".xlsx" else to_csv(result), out)

    return click.Command(kind, callback=run, params=[*own_options, *SELECTION_OPTIONS, _OUT], help=summary)


table = click.Group("table", [_command(kind) for kind in KINDS], help="Write an analysis as CSV or Excel.")
