"""When did a newspaper change its supplier?"""

from functools import lru_cache

import numpy as np
import pandas as pd

from analytics.cautions.column import Caution, doubts, with_cautions
from analytics.cautions.flags import near_flag
from analytics.changes.steps import WINDOW, find_steps, first_changed, medians
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.network.links import MIN_MENTIONS
from analytics.wording import say

# The least share that must be lost and gained, and the most that the former supplier may keep of its own.
SMALLEST_SHIFT, MOST_KEPT = 0.12, 1 / 3
_VISIBLE = 0.005


def handovers(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """One label's share of a newspaper collapses while another's rises, and stays so. The largest come first.

    The four shares are medians of up to five years on each side, and `size` is the part of the newspaper's
    mentions that changed hands: the lesser of the loss and the gain. A handover is `suspect` if it lies within
    a year of a coverage flag. The agency filter keeps those from or to a selected agency.
    Mentions count as detected, since setting the implausible aside would make a handover of our own cut-off.
    """
    table = corpus.within(_all_handovers(corpus), selection)
    chosen = corpus.resolve(selection)
    former, new = (
        table.assign(agency=table["from_agency"], year=table["year"] - 1),
        table.assign(agency=table["to_agency"]),
    )
    table = table[chosen.credits(former) | chosen.credits(new)]
    return with_cautions(table.reset_index(drop=True), _cautions(corpus, table))


def _cautions(corpus: Corpus, table: pd.DataFrame) -> list[Caution]:
    return [*doubts(corpus, table), (crosses_cut_off(corpus, table), say("caution.as_detected"))]


def crosses_cut_off(corpus: Corpus, table: pd.DataFrame) -> np.ndarray:
    """Whether a handover's shares rest on years outside the plausible ones of its two agencies."""
    late = table["year"] + WINDOW > _plausible(corpus, table["from_agency"])[1] + 1
    early = table["year"] - WINDOW < _plausible(corpus, table["to_agency"])[0]
    return ((late & (table["from_after"] >= _VISIBLE)) | (early & (table["to_before"] >= _VISIBLE))).to_numpy()


def _plausible(corpus: Corpus, agencies: pd.Series) -> np.ndarray:
    return np.array([corpus.plausible_years[agency] for agency in agencies]).reshape(-1, 2).T


@lru_cache(maxsize=4)
def _all_handovers(corpus: Corpus) -> pd.DataFrame:
    steps = _share_steps(corpus)
    falls = steps[steps["after"] <= MOST_KEPT * steps["before"]].add_prefix("from_")
    # A share also rises when everything else falls silent, so the new supplier must gain mentions too.
    rises = steps[(steps["after"] > steps["before"]) & steps["grows"]].add_prefix("to_")
    pairs = falls.merge(rises, left_on="from_newspaper", right_on="to_newspaper")
    # The later of the two, so that an agency never takes over before it is there.
    pairs = pairs.assign(newspaper=pairs["from_newspaper"], year=np.maximum(pairs["from_year"], pairs["to_year"]))
    lost, gained = pairs["from_before"] - pairs["from_after"], pairs["to_after"] - pairs["to_before"]
    together = (pairs["from_settled"] - pairs["to_settled"]).abs() <= 1
    # Errors of detection come and go too, so each agency must have been alive on its own side of the change.
    (from_since, from_until), (to_since, to_until) = (
        _plausible(corpus, pairs[f"{end}_agency"]) for end in ("from", "to")
    )
    alive = pairs["year"].between(from_since + 1, from_until + WINDOW) & pairs["year"].between(to_since, to_until)
    table = (
        pairs.assign(size=np.minimum(lost, gained), gained=gained)[together & alive]
        .sort_values(["size", "gained"], ascending=False, kind="stable")
        .drop_duplicates(["newspaper", "from_settled", "from_agency"])
    )
    shares = ["from_before", "from_after", "to_before", "to_after", "size"]
    table = table[["newspaper", "year", "from_agency", "to_agency", *shares]].round(4)
    return corpus.titled(table.assign(suspect=near_flag(corpus, table)))


def _share_steps(corpus: Corpus) -> pd.DataFrame:
    """Every lasting step in a label's share of a newspaper."""
    pair, year, share, mentions = _shares(corpus)
    # In square roots, small and large shares scatter alike, and no step shrinks to less than half.
    steps = find_steps(pair, year, np.sqrt(share), SMALLEST_SHIFT / 2, ramps=True)
    row, before, after = steps["row"].to_numpy(), steps["before"].to_numpy() ** 2, steps["after"].to_numpy() ** 2
    title, label = np.divmod(pair[row], len(corpus.agencies))
    table = pd.DataFrame(
        {
            "newspaper": corpus.newspapers.index[title],
            "agency": corpus.agencies.index[label],
            "year": year[first_changed(share, row, before, after)],
            "settled": year[row],
            "before": before,
            "after": after,
            "grows": medians(mentions, row, steps["end"].to_numpy())
            > medians(mentions, steps["first"].to_numpy(), row),
        }
    )
    # The unidentified remainder is many agencies, so it can neither lose a client nor win one.
    return table[(np.abs(after - before) >= SMALLEST_SHIFT) & (table["agency"] != "unk")]


def _shares(corpus: Corpus) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Numbered newspaper-label pairs that ever mattered, with their shares and mentions in years that have enough."""
    # Numbers in place of ids keep millions of rows quick and small. Enumerations number them in their order, from 1.
    counts = corpus.sql(
        "SELECT enum_code(newspaper) - 1 AS title, enum_code(agency) - 1 AS label, year, mentions FROM counts_by_year"
    )
    title, label, mentions = (counts[name].to_numpy(np.int64) for name in ("title", "label", "mentions"))
    column, years = pd.factorize(counts["year"].to_numpy(), sort=True)

    def summed(row: np.ndarray, rows: int, kept: np.ndarray | slice) -> np.ndarray:
        cells = np.bincount(row[kept] * len(years) + column[kept], mentions[kept], rows * len(years))
        return cells.reshape(rows, len(years))

    totals = summed(title, len(corpus.newspapers), slice(None))
    total, pair = totals[title, column], title * len(corpus.agencies) + label
    # Half the shift, since a pair's mentions may come in a row for each language.
    pairs = np.sort(pd.unique(pair[(total >= MIN_MENTIONS) & (mentions >= total * SMALLEST_SHIFT / 2)]))
    place = pd.Index(pairs).get_indexer(pair)
    own, totals = summed(place, len(pairs), place >= 0), totals[pairs // len(corpus.agencies)]
    series, year = np.nonzero(totals >= MIN_MENTIONS)
    return pairs[series], years[year], own[series, year] / totals[series, year], own[series, year]
