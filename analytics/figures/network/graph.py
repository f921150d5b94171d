"""One period's network: as it is, by community, or projected onto one kind of node."""

import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart, partly_drawn
from analytics.figures.measures import Measure
from analytics.figures.network.drawing import FAINT, Canvas, Frame, Line, degrees_of, key_dot
from analytics.figures.network.widths import (
    WidthClasses,
    coloured,
    how_to_read,
    left_out,
    link_line,
    link_measures,
    widths_of,
)
from analytics.figures.style import SERIES, SOFT_INK, Spec, plain
from analytics.network.communities import SEED, Division
from analytics.network.graph import AGENCY, NEWSPAPER, Snapshot
from analytics.network.layout import arrange, by_force, column_headings, two_columns
from analytics.network.projection import TIES_EACH, closest
from analytics.network.strongest import strongest
from analytics.wording import number, say, sentences

_MOST_TIES_LISTED = 50_000
_LIKENESS = WidthClasses("likeness", (0.5, 0.75, 0.9, 0.97))
# Close ties are nearly all strong, so they are drawn finer.
_FINE = 0.7


def network_chart(
    corpus: Corpus,
    network: Snapshot,
    min_mentions: int,
    *,
    layout: str = "columns",
    focus: str | None = None,
    seed: int = SEED,
) -> Chart:
    """With a `focus`, only that node's links keep their colour, and only they are in the table."""
    drawn = strongest(network, focus)
    lines = [link_line(corpus, link) for link in drawn.links.itertuples()]
    faded: set[str] = set()
    if focus:
        own = [one for one in lines if focus in (one.source, one.target)]
        faded = set(drawn.nodes.index) - {focus, *degrees_of(own)}
        lines = [
            one._replace(opacity=0.85) if one in own else one._replace(colour=FAINT, opacity=0.13, hover="")
            for one in lines
        ]
    frame = Frame(lines, drawn.nodes["degree"].to_dict(), faded=faded)
    canvas = Canvas(coloured(corpus, drawn.nodes), arrange(corpus, drawn, layout, seed=seed), [frame])
    hollow = say("network.hollow") if (drawn.nodes["degree"] == 0).any() else ""
    links = (
        network.links[(network.links["source"] == focus) | (network.links["target"] == focus)]
        if focus
        else network.links
    )
    rest = partly_drawn(len(own), len(links), "link", "strongest") if focus else left_out(network, drawn)
    return Chart(
        say("network.focus_title", node=network.nodes.at[focus, "label"]) if focus else say("network.title"),
        sentences(how_to_read(corpus, min_mentions), hollow, say("network.faded") if focus else "", rest),
        canvas.draw(widths_of(corpus).key()),
        links.drop(columns=["source", "target", "weight"]).reset_index(drop=True),
        ("newspaper", "agency"),
        link_measures(corpus),
        compares=not (focus or "").startswith(AGENCY),
    )


def group_colour(group: int) -> str:
    return SERIES[group - 1] if 0 < group <= len(SERIES) else SOFT_INK


def communities_chart(
    corpus: Corpus, network: Snapshot, division: Division, members: pd.DataFrame, min_mentions: int
) -> Chart:
    """Louvain's groups, which are called communities only if they passed the test."""
    drawn = strongest(network)
    nodes = drawn.nodes.join(division.members)
    nodes["colour"] = nodes["louvain_group"].map(group_colour)
    nodes["suffix"] = [f' <span style="color:{SOFT_INK}">{number(share, ".0%")}</span>' for share in nodes["stability"]]
    group = nodes["louvain_group"].to_dict()
    lines = [
        link_line(corpus, link)._replace(colour=group_colour(group[link.source]))
        if group[link.source] == group[link.target]
        else link_line(corpus, link)._replace(colour=FAINT, opacity=0.35)
        for link in drawn.links.itertuples()
    ]
    word = "community" if division.count else "group"
    headings = {node: say(f"communities.{word}", number=group[node]) for node in drawn.of_kind(NEWSPAPER).index}
    canvas = Canvas(nodes, two_columns(drawn, headings), [Frame(lines, nodes["degree"].to_dict())])
    return Chart(
        say(f"communities.title_{division.verdict}"),
        sentences(
            say("communities.note", runs=division.runs), how_to_read(corpus, min_mentions), left_out(network, drawn)
        ),
        canvas.draw(widths_of(corpus).key()),
        members,
        ("label", "kind"),
        [Measure("louvain_group"), Measure("stability", ".0%"), Measure("verdict")],
        compares=True,
    )


def _by_origin(corpus: Corpus, network: Snapshot) -> tuple[pd.DataFrame, list[Spec]]:
    """Nodes coloured by country and language, with their key, if there are colours enough."""
    nodes, origin = coloured(corpus, network.nodes), column_headings(corpus, network)
    names = sorted(set(origin.values()))
    if not 1 < len(names) <= len(SERIES):
        return nodes, []
    colours = dict(zip(names, SERIES, strict=False))
    nodes["colour"] = [colours[origin[node]] for node in nodes.index]
    return nodes, [key_dot(plain(name), colour) for name, colour in colours.items()]


def projection_chart(corpus: Corpus, network: Snapshot, whole: Snapshot, *, seed: int = SEED) -> Chart:
    """For a network and its `whole` projection."""
    kind = whole.nodes["kind"].iloc[0]
    # Likeness is measured on the whole network, and only then cut down.
    names = strongest(network).of_kind(kind).index
    among = whole.links["source"].isin(names) & whole.links["target"].isin(names)
    drawn = closest(Snapshot(whole.nodes.loc[names], whole.links[among]))
    labels = whole.nodes["label"]
    lines = [
        Line(tie.source, tie.target, "#A08B66", _LIKENESS.width(tie.weight) * _FINE,
               f"<b>{plain(labels[tie.source])}</b>, <b>{plain(labels[tie.target])}</b><br>"
               + say(f"likeness.hover_{kind}", likeness=tie.weight, shared=tie.shared), 1)
        for tie in drawn.links.itertuples()
    ]  # fmt: skip
    frame = Frame(lines, drawn.nodes["degree"].to_dict(), filters=None)
    nodes, key = _by_origin(corpus, drawn)
    ties = whole.links.nlargest(_MOST_TIES_LISTED, "weight").reset_index(drop=True)
    ends = {
        name: whole.nodes[column].reindex(ties[end]).to_numpy()
        for end, prefix in (("source", kind), ("target", "other"))
        for name, column in ((prefix, "code"), (f"{prefix}_label", "label"))
    }
    listed = say("likeness.listed", listed=len(ties), pairs=len(whole.links)) if len(ties) < len(whole.links) else ""
    return Chart(
        say(f"likeness.title_{kind}"),
        sentences(
            say("likeness.note", ties=TIES_EACH), partly_drawn(len(names), len(labels), kind, "strongest"), listed
        ),
        Canvas(nodes, by_force(drawn, seed=seed), [frame]).draw([*key, *_LIKENESS.key(_FINE)]),
        pd.DataFrame({**ends, "likeness": ties["weight"], "shared": ties["shared"]}),
        (kind, "other_label"),
        [Measure("likeness", ".2f"), Measure("shared")],
        compares=True,
    )
