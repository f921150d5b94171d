from analytics.places import origins_sql


def dispatch_origins(corpus):
    """A row for each dispatch with a dateline or a known place in its text, in order of date."""
    sql = f'FROM selected_dispatches JOIN {origins_sql(corpus)} USING (article_key, "start") ORDER BY dispatch'
    return corpus.query(sql, also="selected_dispatches")
