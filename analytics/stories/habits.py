"""Who printed verbatim and who cut or rewrote; who was fast and who late?"""

import pandas as pd

from analytics.cautions.column import with_cautions
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.stories.likeness import FORMS
from analytics.stories.queries import require_comparison, story_query
from analytics.uncertainty import share
from analytics.wording import say

# Two printings share the same passage, so neither shows what the other left out.
FEWEST_TITLES = 3
FEW_STORIES = 20


def habits(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """Each title's first printing of each story that enough titles printed."""
    require_comparison(corpus)
    forms = ", ".join(f"count(*) FILTER (form = '{form}') AS {form}" for form in FORMS)
    table = story_query(
        corpus,
        f"""WITH stories AS (
                SELECT story, min(day) AS first_day FROM traced WHERE story IS NOT NULL
                GROUP BY story HAVING count(DISTINCT newspaper) >= {FEWEST_TITLES}),
            firsts AS (
                SELECT DISTINCT ON (story, newspaper) dispatch, form, day - first_day AS delay
                FROM printed JOIN stories USING (story) ORDER BY day, kept DESC, dispatch)
            SELECT newspaper, count(*) AS stories, {forms},
                   count(*) FILTER (delay = 0) AS on_first_day, avg(delay) AS mean_delay
            FROM firsts JOIN selected_dispatches USING (dispatch)
            GROUP BY newspaper ORDER BY stories DESC, newspaper""",
        selection,
    )
    for name in (*FORMS, "on_first_day"):
        table = table.assign(**share(f"{name}_share", table[name], table["stories"]))
    few = (table["stories"] < FEW_STORIES).to_numpy()
    return with_cautions(corpus.titled(table), [(few, say("stories.few", few=FEW_STORIES))])


def comparable(table: pd.DataFrame) -> pd.DataFrame:
    """The titles with enough stories to be ranked; in a small corpus, all."""
    enough = table[table["stories"] >= FEW_STORIES]
    return enough if len(enough) else table
