"""Which stories and events spread furthest, and which ran under different agencies' names?"""

from itertools import combinations

import pandas as pd

from analytics.cautions.column import with_cautions
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.database import literal
from analytics.errors import SelectionError
from analytics.stories.attribution import attribution_of
from analytics.stories.listings import origins_of
from analytics.stories.queries import NAMED, public_id, require_comparison, story_query
from analytics.wording import say

STORY, EVENT = KINDS = ("story", "event")


def spread(corpus: Corpus, selection: Selection = EVERYTHING, *, of: str = STORY) -> pd.DataFrame:
    """The stories or events of which the selection has a printing, each counted in the whole corpus.

    What is not news is left out. `agencies` are those credited in print, the commonest first.
    """
    if of not in KINDS:
        raise SelectionError(f"What spreads is a story or an event; not “{of}”.")
    require_comparison(corpus)
    table = story_query(
        corpus,
        f"""WITH members AS MATERIALIZED (
                SELECT {of} AS number, dispatch, story, newspaper, date, article_key, "start" FROM traced
                WHERE news AND {of} IN (SELECT {of} FROM printed)),
            sizes AS (
                SELECT number, count(DISTINCT newspaper) AS titles_printing, count(*) AS printings,
                       count(DISTINCT coalesce(story, dispatch)) AS versions, min(date) AS date, max(date) AS last_date
                FROM members GROUP BY number),
            credits AS (
                SELECT number, string_agg(agency, '|' ORDER BY n DESC, agency) AS agencies
                FROM (SELECT number, agency, count(*) AS n FROM members JOIN supplied USING (dispatch)
                      WHERE basis = 'credited' AND {NAMED} GROUP BY ALL) GROUP BY number),
            places AS (
                SELECT number, first(place ORDER BY n DESC, place) AS place
                FROM (SELECT number, place, sum(if(located_by = 'dateline', 3, 1)) AS n
                      FROM members JOIN {origins_of(corpus)} USING (article_key, "start")
                      WHERE place IS NOT NULL GROUP BY ALL) GROUP BY number),
            -- An event of one story goes by that story's label.
            labelled AS (
                SELECT DISTINCT ON (number) number, headline, sentence FROM story_labels
                WHERE kind IN ('story', '{of}') ORDER BY kind = 'story')
            SELECT {public_id(of, "t")} AS {of}, coalesce(nullif(headline, ''), sentence, '') AS headline, sentence,
                   s.date, last_date, place, titles_printing, printings{", versions" * (of == EVENT)}, agencies
            FROM sizes s JOIN traced t ON t.dispatch = s.number LEFT JOIN labelled l ON l.number = s.number
            LEFT JOIN credits c ON c.number = s.number LEFT JOIN places p ON p.number = s.number
            WHERE titles_printing > 1 ORDER BY titles_printing DESC, printings DESC, s.number""",
        selection,
    )
    return with_cautions(table, [])


def printings(corpus: Corpus, name: str) -> pd.DataFrame:
    """Of one story or event, by date. The id of any of its printings finds it, so a link outlives an addition."""
    kind = name.partition("-")[0]
    table = kind in KINDS and story_query(
        corpus,
        f"""SELECT d.dispatch, newspaper, date, (day - min(day) OVER ())::INTEGER AS days_later, agency, basis,
                   form, kept, fullest, article_id, article_key, number, "start", "end", d.story
            FROM traced d LEFT JOIN suppliers USING (dispatch)
            WHERE {kind} IN (SELECT {kind} FROM traced WHERE {public_id(kind)} = {literal(name)})
            ORDER BY d.dispatch""",
        EVERYTHING,
    )
    if table is False or table.empty:
        raise SelectionError(say("stories.no_such"))
    return corpus.titled(table)


def headline_of(corpus: Corpus, kind: str, table: pd.DataFrame) -> tuple[str, str]:
    """The headline and first sentence of the story or event with these `printings`."""
    labels = attribution_of(corpus).traces.labels
    own = labels[(labels["number"] == table["dispatch"].min()) & labels["kind"].isin((STORY, kind))].sort_values("kind")
    return next(zip(own["headline"], own["sentence"], strict=True), ("", ""))


def versions(table: pd.DataFrame, most: int) -> pd.DataFrame:
    """Of an event's `printings`, one for each agency: of its most printed story, credited and full if possible."""
    rows = table.assign(
        size=table.groupby("story")["dispatch"].transform("size").fillna(1), agency=table["agency"].fillna("")
    )
    rows = rows.assign(theirs=rows.groupby("agency")["dispatch"].transform("size"), known=rows["agency"] != "")
    order = {"known": False, "theirs": False, "agency": True, "basis": True, "size": False, "kept": False}
    return rows.sort_values(list(order), ascending=list(order.values())).drop_duplicates("agency").head(most)


def disputed(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """The stories whose credited printings have no agency in common."""
    table, found = spread(corpus, selection), attribution_of(corpus)
    firsts = found.dispatches.loc[found.disputed(found.credited)]
    names = f"{STORY}-" + firsts["article_key"] + "-" + firsts["start"].astype(str)
    return table[table[STORY].isin(names)].reset_index(drop=True).assign(caution=say("stories.disputed_caution"))


def disputing_pairs(table: pd.DataFrame) -> pd.DataFrame:
    """How many of the `disputed` stories each two agencies share."""
    pairs = [pair for agencies in table["agencies"] for pair in combinations(sorted(agencies.split("|")), 2)]
    counts = pd.DataFrame(pairs, columns=["agency", "other_agency"]).value_counts(sort=False).sort_index()
    return counts.sort_values(ascending=False, kind="stable").reset_index(name="stories")


def summed_up(table: pd.DataFrame) -> pd.DataFrame:
    """One row for some `printings`: how many titles printed it, on its first day, and with a credit."""
    parts = {
        "titles_printing": table,
        "on_first_day": table[table["days_later"] == 0],
        "titles_crediting": table[table["basis"] == "credited"],
    }
    return pd.DataFrame([{name: rows["newspaper"].nunique() for name, rows in parts.items()}])


def contrasting(table: pd.DataFrame) -> tuple[int, int]:
    """Two of a story's `printings` worth comparing: the fullest, and another title's of middling length."""
    fullest = int(table["fullest"].argmax())
    others = table[table["newspaper"] != table["newspaper"].iat[fullest]].sort_values("kept", kind="stable")
    return fullest, int(others.index[(len(others) - 1) // 2])
