"""Where an article's id tells the address of its scan."""

import re

from analytics.names import IMPRESSO_APP, split_id

_CHRONICLING_AMERICA = re.compile(r"(\d{4})(\d\d)(\d\d)-([a-z]{0,3}\d{8,10})-ed-(\d+)_seq-(\d+)")


def scan_address(article_id: str) -> str:
    if page := _CHRONICLING_AMERICA.fullmatch(article_id):
        return page.expand(r"https://chroniclingamerica.loc.gov/lccn/\4/\1-\2-\3/ed-\5/seq-\6/")
    return IMPRESSO_APP + article_id.strip() if split_id(article_id) else ""
