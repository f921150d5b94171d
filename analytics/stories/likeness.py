"""How closely each printing follows the fullest one of its story."""

import numpy as np
import pandas as pd

VERBATIM, CUT, REWORDED = FORMS = ("verbatim", "cut", "reworded")
# Of the story's text, for a verbatim printing; and of its own, for one that was only cut.
MOST_OF_THE_STORY, MOST_OF_ITS_OWN = 0.8, 0.6
_SIDED = ("covered", "first", "last", "body")


def both_ways(reprints: pd.DataFrame) -> pd.DataFrame:
    """Each pair from either side."""
    swap = {"dispatch": "other"} | {name: f"other_{name}" for name in _SIDED}
    return pd.concat([reprints, reprints.rename(columns=swap | {b: a for a, b in swap.items()})], ignore_index=True)


def with_likeness(printings: pd.DataFrame, reprints: pd.DataFrame) -> pd.DataFrame:
    """Add `fullest`, the part of the story's text that a printing `kept`, and its `form`.

    The story's text is the most that any two of its printings share. What only one has may be another item's.
    """
    printings = printings.set_index("dispatch")
    stories = [printings["story"].reindex(reprints[end]).array for end in ("dispatch", "other")]
    pairs = both_ways(reprints.assign(story=stories[0])[(stories[0] == stories[1]).fillna(False)])
    closest = (
        pairs.sort_values(["covered", "identical", "other"])
        .drop_duplicates("dispatch", keep="last")
        .set_index("dispatch")
        .sort_index()
    )
    by_story = closest.groupby("story")["covered"]
    kept = closest["covered"] / by_story.transform("max")
    own = closest["covered"] / (printings["length"].loc[closest.index] - closest["body"]).clip(lower=1)
    form = np.select([kept >= MOST_OF_THE_STORY, own >= MOST_OF_ITS_OWN], [VERBATIM, CUT], REWORDED)
    return (
        printings.drop(columns="length")
        .assign(kept=kept, form=pd.Series(form, closest.index, "str"), fullest=printings.index.isin(by_story.idxmax()))
        .reset_index()
    )
