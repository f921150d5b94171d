"""One period's network: as it is, by community, or projected onto one kind of node."""

import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart
from analytics.figures.network.drawing import FAINT, Plate, Sheet, Stroke, degrees_of, key_dot
from analytics.figures.network.ink import Gauge, coloured, gauge_of, how_to_read, left_out, stroke
from analytics.figures.style import SERIES, SOFT_INK, Spec, plain
from analytics.network.communities import SEED, Division, membership
from analytics.network.graph import AGENCY, NEWSPAPER, Snapshot
from analytics.network.layout import arrange, by_force, homelands, two_columns
from analytics.network.projection import TIES_EACH, closest
from analytics.network.strongest import strongest
from analytics.wording import counted

_MOST_TIES_LISTED = 50_000
_LIKENESS = Gauge("weight", "likeness", "in likeness", (0.5, 0.75, 0.9, 0.97))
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
    """With a `focus`, only that node's links keep their colour."""
    drawn = strongest(network, focus)
    strokes = [stroke(corpus, link) for link in drawn.links.itertuples()]
    faded: set[str] = set()
    if focus:
        own = [one for one in strokes if focus in (one.source, one.target)]
        faded = set(drawn.nodes.index) - {focus, *degrees_of(own)}
        strokes = [
            one._replace(opacity=0.85) if one in own else one._replace(colour=FAINT, opacity=0.13, hover="")
            for one in strokes
        ]
    plate = Plate(strokes, drawn.nodes["degree"].to_dict(), faded=faded)
    sheet = Sheet(coloured(corpus, drawn.nodes), arrange(corpus, drawn, layout, seed=seed), [plate])
    hollow = " Hollow titles were digitised but have no link." if (drawn.nodes["degree"] == 0).any() else ""
    return Chart(
        f"The links of {network.nodes.at[focus, 'label']}" if focus else "Who supplied whom",
        how_to_read(corpus, min_mentions) + hollow + left_out(network, drawn),
        sheet.draw(gauge_of(corpus).key()),
        network.links.drop(columns=["source", "target", "weight"]),
    )


def group_colour(group: int) -> str:
    return SERIES[group - 1] if 0 < group <= len(SERIES) else SOFT_INK


def communities_chart(corpus: Corpus, network: Snapshot, division: Division, min_mentions: int) -> Chart:
    """Louvain's groups, which are called communities only if they passed the test."""
    drawn = strongest(network)
    nodes = drawn.nodes.join(division.members)
    nodes["colour"] = nodes["louvain_group"].map(group_colour)
    nodes["suffix"] = [f' <span style="color:{SOFT_INK}">{share:.0%}</span>' for share in nodes["stability"]]
    group = nodes["louvain_group"].to_dict()
    strokes = [
        stroke(corpus, link)._replace(colour=group_colour(group[link.source]))
        if group[link.source] == group[link.target]
        else stroke(corpus, link)._replace(colour=FAINT, opacity=0.35)
        for link in drawn.links.itertuples()
    ]
    word = "Community" if division.count else "Group"
    layout = two_columns(drawn, {node: f"{word} {group[node]}" for node in drawn.of_kind(NEWSPAPER).index})
    return Chart(
        "Communities" if division.count else "Louvain’s groups, which are not real communities",
        f"Grey links run between groups. The figure beside a name is its stability: the share of {division.runs} "
        f"runs in which it stayed with its group. {how_to_read(corpus, min_mentions)}{left_out(network, drawn)}",
        Sheet(nodes, layout, [Plate(strokes, nodes["degree"].to_dict())]).draw(gauge_of(corpus).key()),
        membership(network, division),
    )


def _by_homeland(corpus: Corpus, network: Snapshot) -> tuple[pd.DataFrame, list[Spec]]:
    """Nodes coloured by country and language, with their key, if there are colours enough."""
    nodes, homeland = coloured(corpus, network.nodes), homelands(corpus, network)
    names = sorted(set(homeland.values()))
    if not 1 < len(names) <= len(SERIES):
        return nodes, []
    colours = dict(zip(names, SERIES, strict=False))
    nodes["colour"] = [colours[homeland[node]] for node in nodes.index]
    return nodes, [key_dot(plain(name), colour) for name, colour in colours.items()]


def projection_chart(corpus: Corpus, network: Snapshot, whole: Snapshot, *, seed: int = SEED) -> Chart:
    """For a network and its `whole` projection."""
    kind = whole.nodes["kind"].iloc[0]
    # Likeness is measured on the whole network, and only then cut down.
    names = strongest(network).of_kind(kind).index
    among = whole.links["source"].isin(names) & whole.links["target"].isin(names)
    drawn = closest(Snapshot(whole.nodes.loc[names], whole.links[among]))
    labels = whole.nodes["label"]
    partner = (AGENCY, "agencies") if kind == NEWSPAPER else (NEWSPAPER, "newspapers")
    strokes = [
        Stroke(tie.source, tie.target, "#A08B66", _LIKENESS.width(tie.weight) * _FINE,
               f"<b>{plain(labels[tie.source])}</b> and <b>{plain(labels[tie.target])}</b><br>"
               f"Likeness {tie.weight:.2f}; {counted(tie.shared, *partner)} in common", 1)
        for tie in drawn.links.itertuples()
    ]  # fmt: skip
    plate = Plate(strokes, drawn.nodes["degree"].to_dict(), filters=None)
    nodes, key = _by_homeland(corpus, drawn)
    ties = whole.links.nlargest(_MOST_TIES_LISTED, "weight").reset_index(drop=True)
    ends = {
        name: whole.nodes[column].reindex(ties[end]).to_numpy()
        for end, prefix in (("source", kind), ("target", "other"))
        for name, column in ((prefix, "code"), (f"{prefix}_label", "label"))
    }
    note = (
        f"Each is tied to the {TIES_EACH} most like it. Width shows likeness, from 0 to 1: the cosine of their shares "
        "of each newspaper’s linked mentions, so that large titles count no more than small ones."
    )
    if len(names) < len(labels):
        note += f" Only the strongest part is drawn: {len(names):,} of {len(labels):,} nodes."
    if len(ties) < len(whole.links):
        note += f" The table has the closest {len(ties):,} of {len(whole.links):,} pairs; the links file has all."
    return Chart(
        "Newspapers that share suppliers" if kind == NEWSPAPER else "Agencies that share clients",
        note,
        Sheet(nodes, by_force(drawn, seed=seed), [plate]).draw([*key, *_LIKENESS.key(_FINE)]),
        pd.DataFrame({**ends, "likeness": ties["weight"], "shared": ties["shared"]}),
    )
