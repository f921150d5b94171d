"""What a comparison shows, in sentences."""

import pandas as pd

from analytics.corpus import Corpus
from analytics.wording import name_of, say, sentences

# Smaller differences of share, and of mean year, are not worth a sentence however sure.
_NOTABLE, _ERA = 0.02, 5


def comparison_words(corpus: Corpus, table: pd.DataFrame, sides: pd.DataFrame, *, same_years: bool) -> str:
    """For the tables of `compare` and `about_sides`."""
    parts = [say("compare.overlap", overlap=sides["overlap"].iat[0])] if "overlap" in sides else []
    if "without_blind_spots" in sides:
        parts.append(say("compare.overlap_without", overlap=sides["without_blind_spots"].iat[0]))
    notable = table[table["clear"] & (table["difference"] >= _NOTABLE)]
    for side in sides["side"]:
        favourites = [
            say(
                "compare.favourite",
                agency=name_of(corpus, "agency", row.agency),
                share=row.share,
                other=row.share - row.difference,
            )
            for row in notable[notable["side"] == side].head(2).itertuples()
        ]
        parts.append(say("compare.favourites", side=side, agencies=favourites) if favourites else "")
    if notable.empty or "without_blind_spots" in table:
        parts.append(say("compare.none_clear" if notable.empty else "compare.survive"))
    parts += [
        say("compare.one_title", **side)
        for side in sides.to_dict("records")
        if side["newspapers"] > 1 and side["part"] > 0.5
    ]
    one, other = sides["middle_year"]
    return sentences(*parts, say("compare.era", one=one, other=other) if same_years and abs(one - other) > _ERA else "")
