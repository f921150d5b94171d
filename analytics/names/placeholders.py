"""What a cell may hold in place of a name: a sign for nothing, or the label of a total."""

import re

from analytics.names.folding import fold, tidy

_NOTHING = {"", "na", "nan", "null", "none", "nil", "aucun", "aucune", "keine", "kein", "blank", "vide", "leer",
            "noagency", "sansagence", "aucuneagence", "ohneagentur", "keineagentur", "ohneangabe",
            "keineangabe"}  # fmt: skip
_SPREADSHEET_ERROR = re.compile(r"#(NV|[A-Z/0]+[!?])")
_TOTALS = "total|totals|totaux|totale|subtotal|sum|summe|gesamt|gesamtsumme|zwischensumme|gesamtergebnis"
_EVERY = (
    r"(all|alle|tous|toutes|ensemble)( (the|les|des))?"
    r"( ((news)?papers|titles|agencies|journaux|titres|agences|zeitungen|titel|agenturen)\b.*)?"
)
_TOTAL = re.compile(
    rf"({_TOTALS}|insgesamt)\b.*|.*\b({_TOTALS}|insgesamt|ergebnis)|{_EVERY}|zusammen|gesamt(an)?zahl|overall|σ"
    r"|somme( (de|des|totale)\b.*)?|average|mean|moyenne|durchschnitt|mittelwert"
)


def is_empty(text: str) -> bool:
    """True also for a dash, “n/a”, “#REF!” and the like."""
    return fold(text) in _NOTHING or bool(_SPREADSHEET_ERROR.fullmatch(text))


def is_total(text: str) -> bool:
    return len(text) < 100 and bool(_TOTAL.fullmatch(tidy(text).casefold().strip(":.*()")))
