"""What a credit does in its dispatch."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from analytics.corpus.schema import CITED, PICTURE, SIGNS
from analytics.reading.datelines import LOWER, UPPER
from analytics.reading.dispatches import Dispatch

_REACH = 70
_LONGEST_HEAD = 900

_PICTURE_WORD = (
    r"(?:\w{0,7}(?:ph|f)otos?|photographie|b[ée]l(?:in\w{0,8}|\.)|(?:funk|archiv|tele)?bild(?:er)?|keystone|key|clich[ée]s?"
    r"|aufnahme|pictures?|images?)"
)
_PICTURE_BEFORE = re.compile(
    rf"(?i)\b{_PICTURE_WORD}(?: by(?:\s\w+)?| courtesy of| [a-z]{{2,8}} ?[/+,-])?[\s:/,+©-]{{0,3}}$"
)
_PICTURE_AFTER = re.compile(rf"(?i)\.?[\s/-]{{1,3}}{_PICTURE_WORD}(?!\w)")
_BRACKET_OPENS = re.compile(r"[(\[{]([^()\[\]]{0,45})$")
_BRACKET_CLOSES = re.compile(r"([^()\[\]]{0,45})[)\]}]")
_CITING = re.compile(
    r"(?i)\b(?:selon|d.après|dit|annonce|laut|nach|wie|meldet|zufolge|according|says|said|told|reports|cité\w*)\b"
)
_BYLINE_BEFORE = re.compile(
    r"(?:(?:^|\n)\W{0,4}(?:\w\W)?(?:B[yYv]|From|Special)|\WB[yY]|Meldung de[sr])\s(?:[Tt]he |THE )?$"
)
_LEADS_ON = re.compile(
    r"(?i)(?:\b(?:the|an?|to|of|by|agence|agentur|de[rsm]?|d[ai][es]|von|par|à|laut|wie|selon|après)\s|\b[ld]['’]\s?)[\s«„\"]*$"
)
_SET_OFF_BEFORE = re.compile(r"(?:^|[.!?»\"”,;/(\[—–\n-]|\d)[\s*_]{0,3}$")
_SENTENCE_FOLLOWS = re.compile(rf"\. [{UPPER}]")
_SET_OFF_AFTER = re.compile(
    rf"\.?\s*$|\.?\s?[)\]/—–]|(?: [A-Z]\w+){{0,3}}\.?[ \r]*\n\W*[{UPPER}]|[.:]\s+\W{{0,2}}[{UPPER}]|\s?\(|\.?\s?- "
)
# A line of its own, above one that does not go on in lower case. OCR may have wrecked the "By".
_OPENS_LINE = re.compile(r"\n(?:[^\n]{0,6}|\W?\w{2,13} )$")
_CLOSES_LINE = re.compile(
    rf"[^\n]{{0,6}}(?:(?:b\w )?(?:[{UPPER}]\S* ?){{1,3}})?\r?\n(?![{LOWER}]{{2}})|\W{{0,2}}Leased Wire"
)
_PLAIN_WORD = re.compile(rf"\b[{LOWER}]{{4,}}\s")


def role_of(text: str, start: int, end: int, dispatches: Sequence[Dispatch]) -> str:
    """Whether the credit at `text[start:end]` "signs" its dispatch, is "cited" in it, or credits a "picture"."""
    dispatch = dispatches[max(0, bisect_right(dispatches, start, key=lambda one: one.start) - 1)]
    before = text[max(dispatch.start, start - _REACH) : start]
    after = text[end : min(max(dispatch.end, end), end + _REACH)]
    if _PICTURE_BEFORE.search(before) or _PICTURE_AFTER.match(after):
        return PICTURE
    if _in_byline_or_dateline(text, start, dispatch):
        return SIGNS
    opens, closes = _BRACKET_OPENS.search(before), _BRACKET_CLOSES.match(after)
    if opens and closes:
        beside = f"{opens[1]} {closes[1]}"
        return CITED if _CITING.search(beside) or len(_PLAIN_WORD.findall(beside)) > 3 else SIGNS
    if _BYLINE_BEFORE.search(before) and not after.lstrip()[:1].islower():
        return SIGNS
    if _LEADS_ON.search(before):
        return CITED
    if _OPENS_LINE.search(text, max(start - _REACH, 0), start) and _CLOSES_LINE.match(text, end, end + _REACH):
        return SIGNS
    # A name in lower case, such as "sda", is never the subject of a sentence.
    if text[start:end].islower() or (closes and not closes[1].strip(" .")) or before.endswith("("):
        return SIGNS
    # An abbreviation between a headline and the text: "Turnier in Bern Si. Das".
    if end - start <= 3 and _SENTENCE_FOLLOWS.match(after):
        return SIGNS
    return SIGNS if _SET_OFF_BEFORE.search(before) and _SET_OFF_AFTER.match(after) else CITED


def _in_byline_or_dateline(text: str, at: int, dispatch: Dispatch) -> bool:
    if at - dispatch.start > _LONGEST_HEAD:
        return False
    head = " ".join(text[dispatch.start : dispatch.start + _LONGEST_HEAD].split())
    place = len(" ".join(text[dispatch.start : at + 1].split())) - 1
    return any(
        0 <= (found := head.find(part)) <= place < found + len(part) for part in (dispatch.byline, dispatch.dateline)
    )
