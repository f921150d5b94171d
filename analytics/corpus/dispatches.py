"""The dispatches of a corpus, numbered in order of date, and the credits that fall in each."""

LISTED = """
    SELECT (row_number() OVER (ORDER BY number, "start"))::INTEGER AS dispatch, a.*, "start", "end"
    FROM listed_articles a JOIN (SELECT article_key, "start", "end" FROM dispatches) USING (article_key)"""


def credits_in_dispatches(mentions: str) -> str:
    """SQL for each dispatch and agency once. A picture's credit says nothing of who supplied the text."""
    return f"""
        SELECT dispatch, agency, bool_or(role IS DISTINCT FROM 'cited') AS signs
        FROM selected_dispatches d JOIN (SELECT article_key, "start" AS place, agency, role FROM {mentions}) m
             ON m.article_key = d.article_key AND place >= d."start" AND place < d."end"
        WHERE role IS DISTINCT FROM 'picture' GROUP BY ALL"""
