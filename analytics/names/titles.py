"""Whether a name reads like a newspaper's. It only ever decides between reading a table and asking about it."""

import re

_PRESS = re.compile(
    r"zeitung|blatt|blätter|anzeiger|nachrichten|bote\b|gazett|courant|\b(journal|courrier|courier|tribune|times|post"
    r"|herald|news|mail|telegraph|chronicle|observer|guardian|express|[ée]cho|feuille|presse?|temps|matin|soir|figaro"
    r"|monde|libert[ée]|nouvelliste|impartial|progr[èe]s|d[ée]p[êe]che|humanit[ée]|bund|wort|kurier|rundschau|corriere"
    r"|stampa|daily|nzz|jdg|gdl)\b",
    re.IGNORECASE,
)


def looks_like_title(name: str) -> bool:
    return len(name.split()) <= 7 and bool(_PRESS.search(name))
