"""Which texts share wording: many runs of letters, close together and in the same order."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from analytics.stories.fingerprints import Fingerprints, opens

# A passage goes on over this many characters without a shared run, if the other text has about as many.
_WIDEST_GAP, _DRIFT = 320, 30
# Characters in shared runs. Less than the first is a chance phrase; two texts need the second in one passage.
_LEAST_IN_PASSAGE, _LEAST_IN_LONGEST = 32, 45
_FEWEST_RUNS = 6
# This bounds the memory.
_MATCHES_AT_ONCE = 4_000_000


def shared_wording(before: Iterable[Fingerprints], later: Fingerprints) -> pd.DataFrame:
    """A row for each `other` text of `later` and each `text` with a lower number, there or before, that it repeats.

    The passages that they share lie between `first` and `last`, and have `covered` characters. Of these, `identical`
    stand in shared runs.
    """
    earlier = _candidates(before, later)
    first = later.run.searchsorted(earlier.run)
    count = later.run.searchsorted(earlier.run, "right") - first
    parts = 1 + int(count.sum()) // _MATCHES_AT_ONCE
    return pd.concat(
        (_passages(earlier, later, first, count * (earlier.text % parts == part)) for part in range(parts)),
        ignore_index=True,
    )


def _passages(earlier: Fingerprints, later: Fingerprints, first: np.ndarray, count: np.ndarray) -> pd.DataFrame:
    """Each row of `earlier` has its run in `count` rows of `later`, from the `first`."""
    one = np.repeat(np.arange(len(count)), count)
    other = np.repeat(first - (count.cumsum() - count), count) + np.arange(len(one))
    ordered = earlier.text[one] < later.text[other]
    one, other = one[ordered], other[ordered]
    pair = earlier.text[one].astype(np.int64) << 32 | later.text[other]
    numbers, _ = pd.factorize(pair)
    likely = np.flatnonzero(np.bincount(numbers)[numbers] >= _FEWEST_RUNS)
    likely = likely[np.argsort(numbers[likely] << 32 | earlier.start[one[likely]])]
    one, other, pair = one[likely], other[likely], pair[likely]

    start, end, other_start = earlier.start[one], earlier.end[one], later.start[other]
    step, other_step = np.diff(start, prepend=0), np.diff(other_start, prepend=0)
    breaks = opens(pair) | (step > _WIDEST_GAP) | (other_step <= 0) | (abs(step - other_step) > _DRIFT + step // 3)
    new = np.where(breaks, end - start, np.minimum(end - start, np.diff(end, prepend=0)))
    heads = np.flatnonzero(breaks)
    tails = np.append(heads[1:], len(pair))[: len(heads)] - 1
    identical = np.add.reduceat(new, heads)
    long = identical >= _LEAST_IN_PASSAGE
    heads, tails, identical = heads[long], tails[long], identical[long]

    pairs = np.flatnonzero(opens(pair[heads]))
    # The last run has about three words.
    words = earlier.word[one[tails]] - earlier.word[one[heads]] + 3
    found = {"text": earlier.text[one[heads[pairs]]], "other": later.text[other[heads[pairs]]]}
    found |= {"shared_words": np.add.reduceat(words, pairs), "identical": np.add.reduceat(identical, pairs)}
    for side, first, last in ("", start[heads], end[tails]), ("other_", other_start[heads], later.end[other[tails]]):
        found[f"{side}covered"] = np.add.reduceat(last - first, pairs)
        found[f"{side}first"], found[f"{side}last"] = (
            np.minimum.reduceat(first, pairs),
            np.maximum.reduceat(last, pairs),
        )
    enough = np.maximum.reduceat(identical, pairs) >= _LEAST_IN_LONGEST
    return pd.DataFrame({name: values[enough].astype(np.int32) for name, values in found.items()})


def _candidates(before: Iterable[Fingerprints], later: Fingerprints) -> Fingerprints:
    """The rows that may have a partner in `later`. Most have none, which a table of leading bits tells quickly."""
    bits = min(len(later.run).bit_length() + 5, 27)
    shift, present = 64 - bits, np.zeros(1 << bits - 1, bool)
    present[later.run.view(np.int64) >> shift] = True
    parts = [day.take(np.flatnonzero(present[day.run.view(np.int64) >> shift])) for day in before]
    parts.append(later.take(np.flatnonzero(~opens(later.run)[1:])))
    return Fingerprints(*map(np.concatenate, zip(*parts, strict=True)))
