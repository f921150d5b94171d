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
_BY = ("none", "year", "decade", "month", "week", "day")
_LOCATED = ("dateline", "any")

ANALYSES = {
    "trends": Analysis(
        "analytics.trends.trends",
        "Mentions, rates and shares over time.",
        "period mentions words per_million_words share",
        {**_OVER_TIME, "inferred": (), "split": (*SPLITS, "topic", "genre", "none")},
    ),
    "articles": Analysis(
        "analytics.trends.article_share",
        "The share of articles that credit an agency.",
        "period articles_with_agency articles share",
        {**_OVER_TIME, "inferred": (), "split": ("none", *SPLITS)},
    ),
    "dispatch-share": Analysis(
        "analytics.dispatch_share.dispatch_share",
        "The share of dispatches that credit an agency.",
        "period dispatches_with_agency dispatches share",
        {**_OVER_TIME, "inferred": (), "split": ("none", *SPLITS)},
    ),
    "dispatches": Analysis(
        "analytics.stories.listings.dispatch_list",
        "Every dispatch, with its agency, story, event, place and topics.",
        "article_id start end newspaper date headline agency basis story event "
        "place latitude longitude sent topics genre",
    ),
    "reprints": Analysis(
        "analytics.stories.listings.reprint_list",
        "Each two dispatches of different newspapers that share wording.",
        "article_id start end other_article_id other_start other_end shared_words",
    ),
    "inferences": Analysis(
        "analytics.stories.listings.inference_list",
        "The agencies inferred for uncredited dispatches, with their evidence.",
        "article_id start end agency confidence steps evidence",
    ),
    "reliability": Analysis(
        "analytics.stories.crediting.reliability",
        "How many hidden credits inference gives back, and how many rightly.",
        "hidden inferred right recovered precision",
    ),
    "crediting": Analysis(
        "analytics.stories.crediting.crediting",
        "Each title's agency copy, and the part that it credited.",
        "newspaper dispatches credited inferred agency_share credit_rate",
    ),
    "spread": Analysis(
        "analytics.stories.spread.spread",
        "Stories or events, by the titles that printed them.",
        "headline date place titles_printing printings agencies",
        {"of": ("story", "event")},
    ),
    "habits": Analysis(
        "analytics.stories.habits.habits",
        "How often each title printed a story verbatim, cut or reworded, and how soon.",
        "newspaper stories verbatim cut reworded on_first_day mean_delay",
    ),
    "rival-credits": Analysis(
        "analytics.stories.spread.disputed",
        "The stories that ran under different agencies' names.",
        "story headline date agencies",
    ),
    "shared-copy": Analysis(
        "analytics.stories.sharing.shared_copy",
        "The stories that each two titles share, and which was earlier.",
        "newspaper other_newspaper stories earlier_with same_day_with later_with leads",
    ),
    "places": Analysis(
        "analytics.places.named_places",
        "Every place named in the text, with coordinates where known.",
        "article_id start end place latitude longitude",
    ),
    "origins": Analysis(
        "analytics.content.origins.origins",
        "Dispatches by the town that they came from.",
        "place latitude longitude dispatches from_text share",
        {"by": _BY, "split": ("none", "agency"), "located": _LOCATED},
    ),
    "delays": Analysis(
        "analytics.content.delays.delays",
        "Days from dateline to print.",
        "dispatches median_days same_day next_day",
        {"by": _BY, "split": ("agency", "place", "newspaper", "none"), "titles": ("apart", "dailies", "all")},
    ),
    "foreign": Analysis(
        "analytics.content.foreign.foreign_news",
        "The share of each agency's dispatches that came from abroad.",
        "agency dispatches abroad share",
        {"by": _BY, "split": ("agency",), "located": _LOCATED},
    ),
    "topics": Analysis(
        "analytics.content.topics.topics",
        "Each agency's topics or genres, and their lift over the rest of the paper.",
        "agency dispatches share rest_share lift clear",
        {"by": _BY, "split": ("agency",), "kind": ("topic", "genre")},
    ),
    "balance": Analysis(
        "analytics.balance.balance",
        "Two groups against each other over time.",
        "period one other share lead tipped",
        {"by": ("year", "decade", "month"), "split": ("none", "language", "country", "newspaper")},
    ),
    "lifecycles": Analysis(
        "analytics.lifecycles.lifecycles",
        "Each agency's dates, peak and stray mentions.",
        "agency founded closed peak_year before after",
        {"inferred": ()},
    ),
    "newspapers": Analysis(
        "analytics.newspapers.newspapers",
        "The agencies that each newspaper credits.",
        "newspaper agency mentions share",
        {"inferred": ()},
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
