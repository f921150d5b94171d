"""What a comparison shows, in sentences."""

from collections.abc import Iterator, Sequence

import pandas as pd

from analytics.compare import CHECKS
from analytics.corpus import Corpus
from analytics.wording import name_of, say, sentences, titles_of

# Beside larger ones, smaller differences of share are not worth a sentence; nor are smaller ones of mean year.
_NOTABLE, _ERA = 0.02, 5


def comparison_words(
    corpus: Corpus, table: pd.DataFrame, sides: pd.DataFrame, *, same_years: bool, in_one_period: Sequence[str] = ()
) -> str:
    """For the tables of `compare` and `about_sides`."""
    several = len(sides) > 2
    parts = []
    if "overlap" in sides:
        parts.append(say("compare.overlap_several" if several else "compare.overlap", overlap=sides["overlap"].iat[0]))
    if "without_blind_spots" in sides:
        parts.append(say("compare.overlap_without", overlap=sides["without_blind_spots"].iat[0]))
    parts += _differences(corpus, table, several)
    for agency in table.loc[table["cut_off"], "agency"].unique() if "cut_off" in table else ():
        one, other = _ends(table.loc[table["agency"] == agency, "as_detected"])
        parts.append(say("compare.cut_off", agency=name_of(corpus, "agency", agency), one=one, other=other))
    if in_one_period:
        key = "compare.some_periods" if several else "compare.one_period"
        parts.append(say(key, count=len(in_one_period), titles=titles_of(corpus, in_one_period)))
    for side in sides.to_dict("records"):
        parts.append(say("compare.one_title", **side) if side["newspapers"] > 1 and side["part"] > 0.5 else "")
    one, other = _ends(sides["middle_year"])
    era = same_years and abs(one - other) > _ERA
    return sentences(*parts, say("compare.era", one=one, other=other) if era else "")


def _ends(values: pd.Series) -> list[float]:
    """Both sides' values, or the lowest and highest of more."""
    return values.tolist() if len(values) == 2 else [values.min(), values.max()]


def _differences(corpus: Corpus, table: pd.DataFrame, several: bool) -> Iterator[str]:
    # Of two sides, one's loss is the other's gain.
    clear = table[table["clear"] & (several | (table["difference"] > 0))]
    if clear.empty:
        blind = "without_blind_spots" in table and table["without_blind_spots"].isna().all()
        yield say("compare.not_comparable" if blind else "compare.none_apart" if several else "compare.none_clear")
        return
    notable = clear[clear["difference"].abs() >= min(_NOTABLE, clear["difference"].abs().max())]
    for side in table["side"].unique():
        own = notable[notable["side"] == side]
        more, less = own[own["difference"] > 0], own[own["difference"] < 0]
        rows, key = (more, "compare.favourites") if len(more) else (less, "compare.least")
        agencies = [
            say(
                "compare.favourite",
                agency=name_of(corpus, "agency", row.agency),
                share=row.share,
                other=row.share - row.difference,
            )
            for row in rows.head(2).itertuples()
        ]
        yield say(key, side=side, agencies=agencies) if agencies else ""
    if several:
        yield say("compare.nearest")
    if checks := [say(f"compare.check_{name}") for name in CHECKS if name in table]:
        yield say("compare.survive", checks=checks)
