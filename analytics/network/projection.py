"""Newspapers that share suppliers, and agencies that share clients."""

import numpy as np
import pandas as pd

from analytics.errors import SelectionError
from analytics.network.graph import AGENCY, NEWSPAPER, Snapshot, shares
from analytics.wording import say

TIES_EACH = 3
# Nearly every two nodes are tied, so memory grows with the square of their number.
MOST_PROJECTED = 5_000


def project(network: Snapshot, kind: str) -> Snapshot:
    """The nodes of one kind, tied wherever they have a partner in common. `shared` counts those partners.

    A tie's `weight` is the cosine of the two nodes' shares of each newspaper's linked mentions. It runs from 0 to 1
    and stays the same when a title prints ten times as much.
    """
    if kind not in (NEWSPAPER, AGENCY):
        raise SelectionError(f"A projection is of {NEWSPAPER} or {AGENCY} nodes; not of “{kind}”.")
    profiles, nodes, agencies = shares(network)
    if kind == AGENCY:
        profiles, nodes = profiles.T, agencies
    if len(nodes) > MOST_PROJECTED:
        raise SelectionError(
            f"Likeness is worked out for at most {MOST_PROJECTED:,} nodes, and this network has {len(nodes):,}. "
            "Select fewer, or raise the threshold."
        )
    values = profiles.toarray()
    linked = (values > 0).astype(np.float32)
    shared = linked @ linked.T
    one, other = np.nonzero(np.triu(shared, 1))
    if not len(one):
        raise SelectionError(say(f"likeness.no_ties_{kind}"))
    unit = values / np.linalg.norm(values, axis=1, keepdims=True)
    ties = {
        "source": nodes[one],
        "target": nodes[other],
        "weight": (unit @ unit.T)[one, other].round(9),
        "shared": shared[one, other].astype(int),
    }
    return Snapshot(network.of_kind(kind), pd.DataFrame(ties))


def closest(projection: Snapshot) -> Snapshot:
    """Only each node's strongest ties, since nearly every pair has something in common."""
    ranked = projection.links.sort_values("weight", ascending=False, kind="stable")
    ends = ranked[["source", "target"]].stack()
    kept = ends.groupby(ends).head(TIES_EACH).index.get_level_values(0).unique()
    return Snapshot(projection.nodes, projection.links.loc[kept.sort_values()])


def within_languages(projection: Snapshot) -> dict[str, int]:
    """How many of the newspapers' closest ties join titles of one language, and how many there are."""
    ties, languages = closest(projection).links, projection.nodes["language"]
    return {"within": int((ties["source"].map(languages) == ties["target"].map(languages)).sum()), "ties": len(ties)}
