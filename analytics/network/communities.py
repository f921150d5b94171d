"""Do newspapers and agencies fall into camps, or would any network like this one seem to?"""

from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd

from analytics.cautions.blind_spots import BlindSpots, among, blind_spots_in
from analytics.cautions.column import with_cautions
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.errors import SelectionError
from analytics.network.graph import Snapshot, shares, snapshot
from analytics.network.links import MIN_MENTIONS
from analytics.network.louvain import louvain_runs
from analytics.network.shuffling import shuffled
from analytics.wording.cautions import blind_words

SEED = 1
# The community of a node that belongs to none.
NO_COMMUNITY = 0
SIGNIFICANCE = 0.05
CLEAR, WEAK, NONE = "clear", "weak", "none"
# Each verdict's largest p-value, and its least lead over the shuffled mean: a test can be sure of a trifle.
VERDICTS = {CLEAR: (SIGNIFICANCE, 0.04), WEAK: (0.1, 0.02)}
_RUNS, _SHUFFLES = 20, 99
# Above this many links Louvain is slow, but chance hardly varies: a few runs and shuffles settle the matter.
_MANY_LINKS, _FEW_RUNS, _FEW_SHUFFLES = 2_000, 5, 5


@dataclass(frozen=True)
class Division:
    """Louvain's best division of a network, and the evidence for it."""

    # By node: `community`, `stability`, and `louvain_group`, which is the division whether or not it is real.
    members: pd.DataFrame
    runs: int
    # Of the median run, since each shuffled network gets one run and not the best of many.
    modularity: float
    shuffled: tuple[float, ...]
    verdict: str

    @property
    def matched(self) -> int:
        """How many shuffled networks divide at least as well."""
        return sum(score >= self.modularity for score in self.shuffled)

    @property
    def p_value(self) -> float | None:
        """None after too few shuffles to give one."""
        return (self.matched + 1) / (_SHUFFLES + 1) if len(self.shuffled) == _SHUFFLES else None

    def evidence(self) -> dict[str, Any]:
        shuffles = {"shuffles": len(self.shuffled), "matched": self.matched, "chance_p": self.p_value}
        return {"modularity": self.modularity, "shuffled_modularity": fmean(self.shuffled), **shuffles}

    @property
    def count(self) -> int:
        """The number of communities; 0 unless the verdict is clear."""
        return int(self.members["community"].max())


def communities(
    corpus: Corpus, selection: Selection = EVERYTHING, *, min_mentions: int = MIN_MENTIONS, seed: int = SEED
) -> pd.DataFrame:
    """Each linked node's community, numbered from the largest; 0 throughout unless the `verdict` is clear."""
    network = snapshot(corpus, selection, min_mentions=min_mentions)
    return membership(corpus, selection, network, divide(network, seed=seed))


def membership(corpus: Corpus, selection: Selection, network: Snapshot, division: Division) -> pd.DataFrame:
    table = division.members.join(network.nodes[["kind", "code", "label", "country", "language"]])
    table.insert(0, "kind", table.pop("kind"))
    chance = round(fmean(division.shuffled), 4)
    evidence = {"modularity": division.modularity, "shuffled_modularity": chance, "p_value": division.p_value}
    table = table.assign(**evidence, verdict=division.verdict).sort_values("louvain_group", kind="stable")
    spots = blind_spots_across(corpus, selection, network)
    return with_cautions(table.reset_index(names="node"), [(slice(None), blind_words(corpus, spots))] if spots else [])


def blind_spots_across(corpus: Corpus, selection: Selection, network: Snapshot) -> BlindSpots:
    """Those that set the network's languages apart: the agency has links, but cannot have them in one language."""
    return (
        among(blind_spots_in(corpus, selection), set(network.links["agency"]))
        if network.nodes["language"].nunique() > 1
        else {}
    )


def divide(network: Snapshot, *, seed: int = SEED, verdict_only: bool = False) -> Division:
    """The seed changes the search for groups, but never the test of them, so a network has one verdict.

    With `verdict_only`, shuffling stops once the verdict must be none, which changes no node's values.
    """
    if network.links.empty:
        raise SelectionError("A network without links has no communities.")
    table, titles, agencies = shares(network)
    # The square root lets a title's second and third suppliers count beside its first.
    weights = table.sqrt()
    large = len(network.links) > _MANY_LINKS
    runs, shuffles = (_FEW_RUNS, _FEW_SHUFFLES) if large else (_RUNS, _SHUFFLES)
    # Unlike NumPy's newer generators, this one gives the same numbers in every release.
    random = np.random.RandomState(SEED)
    found = list(islice(louvain_runs(weights, random), runs))
    modularity = sorted(score for score, _ in found)[runs // 2]
    by_chance: list[float] = []

    def passes(verdict: str) -> bool:
        allowed = 0 if large else round(VERDICTS[verdict][0] * (shuffles + 1)) - 1
        chance = fmean(by_chance) if len(by_chance) == shuffles else 0
        return (
            sum(score >= modularity for score in by_chance) <= allowed and modularity - chance >= VERDICTS[verdict][1]
        )

    while len(by_chance) < shuffles and (not verdict_only or passes(WEAK)):
        by_chance.append(next(louvain_runs(shuffled(weights, random), random))[0])
    verdict = next(filter(passes, VERDICTS), NONE)

    if seed != SEED:
        found = list(islice(louvain_runs(weights, np.random.RandomState(seed % 2**32)), runs))
    best = _numbered_by_size(max(found, key=lambda run: run[0])[1])
    stability = np.mean([_stays(best, groups) for _, groups in found], axis=0)
    members = pd.DataFrame(
        {
            "community": best if verdict == CLEAR else NO_COMMUNITY,
            "stability": stability.round(2),
            "louvain_group": best,
        },
        index=titles.append(agencies),
    )
    return Division(members, runs, modularity, tuple(by_chance), verdict)


def _numbered_by_size(groups: np.ndarray) -> np.ndarray:
    _, first, place, sizes = np.unique(groups, return_index=True, return_inverse=True, return_counts=True)
    return np.argsort(np.lexsort((first, -sizes)))[place] + 1


def _stays(reported: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Whether each node is in the group of another run that holds most of its reported group."""
    overlap = np.zeros((reported.max() + 1, other.max() + 1))
    np.add.at(overlap, (reported, other), 1)
    # Both ways round, so that two groups which merge do not both count as intact.
    return (overlap.argmax(axis=1)[reported] == other) & (overlap.argmax(axis=0)[other] == reported)
