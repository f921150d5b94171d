"""The part of a large network that a reader can take in."""

from analytics.network.graph import AGENCY, NEWSPAPER, Snapshot

# A network within the first figures is drawn whole. A larger one is cut down to the second.
_TITLES, _AGENCIES, _LINKS = (80, 40), (24, 16), (450, 160)


def strongest(network: Snapshot, focus: str | None = None) -> Snapshot:
    """The nodes and links with the most mentions, starting from the focus if there is one.

    Nodes keep the measures that they have in the whole network.
    """
    nodes, links = network.nodes, network.links
    titles, agencies = network.of_kind(NEWSPAPER), network.of_kind(AGENCY)
    if (titles["degree"] > 0).sum() > _TITLES[0] or len(agencies) > _AGENCIES[0] or len(links) > _LINKS[0]:
        links = links.sort_values("weight", ascending=False, kind="stable")
        own = (links["source"] == focus) | (links["target"] == focus)
        for end, most in (("source", _AGENCIES[1]), ("target", _TITLES[1])):
            by_strength = links.groupby(end)["weight"].sum().sort_values(ascending=False, kind="stable")
            ranked = dict.fromkeys([*links.loc[own, end], *by_strength.index])
            links = links[links[end].isin(list(ranked)[:most])]
            own = own[links.index]
        links = links.loc[own.sort_values(ascending=False, kind="stable").index[: _LINKS[1]]].sort_index()
    drawn = nodes.index.isin(links["source"]) | nodes.index.isin(links["target"]) | (nodes.index == focus)
    silent = (nodes["degree"] == 0).to_numpy()
    room = _TITLES[0] - (drawn & (nodes["kind"] == NEWSPAPER)).sum()
    return Snapshot(nodes[drawn | (silent & (silent.cumsum() <= room))], links)
