"""The analyses that are tables. The command, the tests, the benchmarks and docs/tables.md all follow this list.

A function is named and not imported, so that `wireatlas --help` stays instant.
"""

from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, NamedTuple

from analytics.dimensions import SPLITS


class Analysis(NamedTuple):
    # It takes a corpus, a selection and the options.
    function: str
    summary: str
    columns: str
    # Each option's choices, the default first; or its name in the command's own options.
    options: Mapping[str, Sequence[str]] = {}
    # Whether it counts implausible mentions whatever the selection says.
    as_detected: bool = False

    def load(self) -> Callable[..., Any]:
        return resolve_name(self.function)


_OVER_TIME = {"by": ("year", "decade", "month", "week", "day"), "fixed-panel": ()}

ANALYSES = {
    "trends": Analysis(
        "analytics.trends.trends",
        "Mentions, rates and shares over time.",
        "period mentions words per_million_words share",
        {**_OVER_TIME, "split": (*SPLITS, "none")},
    ),
    "articles": Analysis(
        "analytics.trends.article_share",
        "The share of articles that credit an agency.",
        "period articles_with_agency articles share",
        {**_OVER_TIME, "split": ("none", *SPLITS)},
    ),
    "dispatch-share": Analysis(
        "analytics.dispatch_share.dispatch_share",
        "The share of dispatches that credit an agency.",
        "period dispatches_with_agency dispatches share",
        {**_OVER_TIME, "split": ("none", *SPLITS)},
    ),
    "lifecycles": Analysis(
        "analytics.lifecycles.lifecycles",
        "Each agency's dates, peak and stray mentions.",
        "agency founded closed peak_year before after",
    ),
    "newspapers": Analysis(
        "analytics.newspapers.newspapers",
        "The agencies that each newspaper credits.",
        "newspaper agency mentions share",
    ),
    "density": Analysis(
        "analytics.network.density.density",
        "Links, newspapers, agencies and density by year.",
        "year links newspapers agencies density",
        {"min-mentions": (), "method": ("default", "thesis")},
    ),
    "communities": Analysis(
        "analytics.network.communities.communities",
        "Each node's community, and how stable it is.",
        "node kind community stability verdict",
        {"min-mentions": (), "seed": ()},
    ),
    "coverage": Analysis(
        "analytics.coverage.coverage",
        "What is digitised, and which years are flagged.",
        "newspaper year issues words flag",
    ),
    "handovers": Analysis(
        "analytics.changes.handovers.handovers",
        "Lasting changes of agency.",
        "newspaper year from_agency to_agency",
        as_detected=True,
    ),
    "breaks": Analysis(
        "analytics.changes.breaks.breaks",
        "Lasting jumps and falls in a newspaper's rate.",
        "newspaper year before after",
    ),
}


def manual() -> str:
    """docs/tables.md, which `make docs` writes."""
    lines = ["# Tables", "", "What `wireatlas table KIND` writes. Every table also has a `caution`.", ""]
    lines += ["| Kind | Gives | Options | Main columns | Function |", "|---|---|---|---|---|"]
    for kind, (function, summary, columns, options, _) in ANALYSES.items():
        cells = ([kind], [f"--{name}" for name in options], columns.split(), [function])
        kind, *rest = (", ".join(f"`{word}`" for word in cell) for cell in cells)
        lines.append(f"| {' | '.join([kind, summary, *rest])} |")
    return "\n".join(lines)
