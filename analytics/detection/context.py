"""What the surroundings of each candidate say about it, as named features."""

import re
from collections import Counter
from collections.abc import Iterator

from analytics.detection import cues
from analytics.detection.candidates import Candidate
from analytics.detection.lexicon import CONFUSION

_REACH = 70
_LONGEST_CHAIN = 8
# Names that are also something else in a way of their own: a currency, a racing team, a word's ending.
_OWN_HABITS = ("ag", "ap", "ats", "belga", "havas", "reuter", "si", "tass", "up")
_NAMESAKES = ("belga", "bullier", "exchange", "fabra", "fournier", "havas", "reuter", "reuters", "stefani", "wolff")
_LINK = re.compile(r"[\s._]{0,3}(?:[,/+&|-]|et|und|and)?\s{0,2}")
_OPENED = re.compile(r"[(\[{][\W_]{0,3}$")
_CLOSED = re.compile(r"[^\w(]{0,4}?[)\]}]|\.[jli]\b")
_OPENED_EARLIER = re.compile(r"\([^()]{1,30}[,/.-]\s?$")
_CLOSED_LATER = re.compile(r"\s?[,/.-][^()]{1,30}\)")
_HYPHENATION = re.compile(r"(?<=\w)[-¬]\s+(?=[a-zé])")
_ODD = re.compile(r"[^\w\s.,;:()'’«»—!?/-]|_|\b\w\b(?![.'’])|[a-z][A-Z]")
_SHORT_DASH = re.compile(r"[a-zé.]{2}- $")
_FIGURE = re.compile(r"\d+")
_OPENING = {"starts text", "stop before", "comma before", "slash before", "dash before", "dateline"}
_CLOSING = {"ends text", "dash after", "dateline after", "sentence after", "capital after", "bracket after"}
_NEIGHBOURS = {"name before", "word before", "word after", "hyphen after", "figure after", "comma after"}
_BEFORE = {
    "starts text": re.compile(r"^\W*$"),
    "stop before": re.compile(r"[.!?…][\s»\"”_,]{0,4}$"),
    "comma before": re.compile(r"[^\W\d_]{2}(?:\s_|\s)?,\s{1,2}$"),
    "slash before": re.compile(r"\s[/©]\s?$"),
    "dash before": re.compile(r"[—–]\s?$"),
    "capitals before": re.compile(r"[A-ZÉ]{3}[\s,.]{1,3}$"),
    "name before": re.compile(r"(?:\b[A-ZÉ][a-zéèäöüç]+|\b[A-Z]\s?\.)[ -]{1,3}$"),
    "word before": re.compile(r"\b[a-zéèàäöüß]+\s$"),
    "glued before": re.compile(r"\w[-¬]\s?$|\w[^\w\s'’/(.,]$"),
}
_AFTER = {
    "ends text": re.compile(r"\W*$"),
    "dash after": re.compile(r"[\s.,:;]{0,4}[—–]|[\s.,:;]{1,4}-\s?[A-ZÉ«]"),
    "hyphen after": re.compile(r"[-¬]"),
    "dateline after": re.compile(r"\.?\s{1,2}[A-Z][\w -]{2,16}[,.]\s\d\d?\s?\.?\s\w"),
    "sentence after": re.compile(r"\s?[.:]\s{1,2}[«„\"]?\s?(?:[A-ZÄÖÜÉ](?:[a-zäöüéè'’]| [a-z])|\()"),
    "opener after": re.compile(rf"[\s.,:;—–«-]{{1,6}}{cues.SENTENCE_OPENER}"),
    "capital after": re.compile(r"\s{1,2}[«„\"]?\s?[A-ZÄÖÜÉ]"),
    "bracket after": re.compile(r"\s\(\s?[A-Za-z]"),
    "word after": re.compile(r"\s?[-¬]?\s{0,2}[a-zéèàäöü]"),
    "comma after": re.compile(r"\s?[,;]"),
    "figure after": re.compile(r"\W{1,3}\d"),
}


def features(text: str, candidates: list[Candidate], year: int | None, language: str | None) -> list[list[str]]:
    """Each candidate's features, each also crossed with its kind of name and with its setting."""
    described = [
        (candidate, *_describe(text, candidate, chain, year))
        for chain in _chains(text, candidates)
        for candidate in chain
    ]
    bracketed = Counter(c.name.agency for c, setting, _ in described if setting == "bracket" and _is_exact(c))
    rows = []
    for candidate, setting, signs in described:
        own = setting == "bracket" and _is_exact(candidate)
        if bracketed[candidate.name.agency] > own and candidate.name.agency != "unk":
            signs.append("credited elsewhere")
        if candidate.name.key == "si" and (language == "de" or cues.looks_german(text, candidate.start)):
            signs.append("German si")
        elif candidate.name.agency == "unk" and bracketed.total() > own:
            signs.append("among credits")
        kind = _kind(candidate)
        crossed = [f"{part} & {sign}" for part in (kind, setting) for sign in signs]
        rows.append(["always", kind, setting, *signs, f"{kind} & {setting}", *crossed])
    return rows


def _is_exact(candidate: Candidate) -> bool:
    return candidate.cost == 0 and candidate.name.use != "unlisted"


def _chains(text: str, candidates: list[Candidate]) -> Iterator[list[Candidate]]:
    """Runs such as "ats/afp/reuter", which share their surroundings."""
    chain: list[Candidate] = []
    for candidate in candidates:
        gap = text[chain[-1].end : candidate.start] if chain else ""
        if len(chain) == _LONGEST_CHAIN or (len(gap) > 1 and not _LINK.fullmatch(gap)):
            yield chain
            chain = []
        chain.append(candidate)
    if chain:
        yield chain


def _kind(candidate: Candidate) -> str:
    name = candidate.name
    if name.use == "unlisted":
        return "unlisted"
    if len(name.key) < 3:
        return "two letters"
    if len(name.key) < 5:
        return "misread acronym" if candidate.cost else "acronym"
    if len(name.key) > 9:
        return "long name"
    return "misread name" if candidate.cost else "namesake" if name.key in _NAMESAKES else "name"


def _describe(text: str, candidate: Candidate, chain: list[Candidate], year: int | None) -> tuple[str, list[str]]:
    """The candidate's setting, such as "bracket" or "prose", and the signs for and against it."""
    start, end = chain[0].start, chain[-1].end
    before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    if text[end - 1] == ".":
        after = "." + after
    opened = _OPENED.search(before[-4:]) or _OPENED_EARLIER.search(before[-34:])
    closed = _CLOSED.match(after) or _CLOSED_LATER.match(after)
    signs = _name_signs(text[candidate.start : candidate.end], candidate, year)
    # The signs are read outside the brackets.
    outer_before = before[: len(before) - len(opened[0])] if opened else before
    outer_after = after[closed.end() :] if closed and (opened or len(closed[0]) < 5) else after
    edge = outer_before[-16:]
    signs += [sign for sign, pattern in _BEFORE.items() if pattern.search(edge)]
    signs += [sign for sign, pattern in _AFTER.items() if pattern.match(outer_after)]
    if text[start].isupper() and _SHORT_DASH.search(edge):
        # Before a capital, "- " is a dash and not the hyphen of a split word.
        signs = [*(sign for sign in signs if sign != "glued before"), "dash before"]
    if len({link.name.agency for link in chain if _is_exact(link)} - {candidate.name.agency}) > 0:
        signs.append("chain")
    if dated := cues.after_dateline(text, start - len(before) + len(outer_before)) and "ends text" not in signs:
        signs.append("dateline")
    if not _OPENING.isdisjoint(signs) and not _CLOSING.isdisjoint(signs):
        signs.append("between sentences")
    if len(_ODD.findall(before[-40:] + after[:40])) > 7:
        signs.append("garbled")
    if not dated and min(len(_FIGURE.findall(side)) for side in (before[-40:], after[:40])) > 1:
        signs.append("table")
    if (opened and closed) or _between_strokes(text[start:end], candidate):
        if opened and closed and (len(opened[0].strip()) > 2 or len(closed[0].replace(" ", "")) > 3):
            signs.append("shares bracket")
        if _spells_out(outer_before, candidate.name.key):
            signs.append("spelt out")
        return "bracket", signs
    half = bool((opened and len(opened[0]) < 4) or (closed and len(closed[0]) < 5))
    return _unbracketed(candidate, (before, text[start:end], after), signs, year, half=half)


def _unbracketed(
    candidate: Candidate, passage: tuple[str, str, str], signs: list[str], year: int | None, *, half: bool
) -> tuple[str, list[str]]:
    """The setting of a candidate with at most `half` a pair of brackets, and its signs with those of the wording."""
    before, surface, after = passage
    left, right = _HYPHENATION.sub("", before).lower(), _HYPHENATION.sub("", after).lower()
    if cues.PHOTO_BEFORE.search(left[-14:]):
        return "photo", signs
    noun = cues.noun_before(before, len(before))
    introduced = noun or "agen" in surface[:6].lower()
    compound = candidate.compound or cues.NEWS_NOUN_AFTER.match(after)
    if introduced or compound:
        # The neighbouring words belong to the credit.
        signs = [sign for sign in signs if sign not in _NEIGHBOURS] + (["news noun after"] if compound else [])
        signs += [sign for sign in _prose_signs(left, right) if sign != "article before"]
        if noun and "source before" not in signs and cues.SOURCE_BEFORE.search(before[: noun.start()].lower()):
            signs.append("source before")
        return "introduced" if introduced else "compound", signs
    if cues.NEWS_NOUN_BEFORE.search(left[-20:]):
        return "introduced", [*(sign for sign in signs if sign not in _NEIGHBOURS), "news noun before"]
    if year is not None and year < 1890:
        signs.append("before 1890")
    if half:
        return "half bracket", signs
    titled = cues.PERSON_BEFORE.search(left[-18:]) or cues.FIRST_NAME_BEFORE.search(before[-18:])
    if titled and candidate.name.key in _NAMESAKES:
        signs.append("person")
    if _stands_alone(signs, code=_is_code(surface, before)):
        return "alone", signs
    return "prose", signs + _prose_signs(left, right)


def _between_strokes(surface: str, candidate: Candidate) -> bool:
    """Both brackets were read as letters: "fatsi"."""
    return candidate.cost > 0 and surface[1:-1].lower() == candidate.name.key


def _stands_alone(signs: list[str], *, code: bool) -> bool:
    """A credit without brackets opens an item ("sda. Der Bundesrat") or closes one ("blessés. ATS")."""
    if "word after" in signs and not ("slash before" in signs or "chain" in signs):
        return False
    if not _OPENING.isdisjoint(signs):
        return "dateline" in signs or "comma after" not in signs
    return code and not (_CLOSING - {"capital after"}).isdisjoint(signs)


def _is_code(surface: str, before: str) -> bool:
    """Whether a word could follow a headline as a credit, rather than end a sentence as "à l'ATS" does."""
    introduced = cues.ARTICLE_BEFORE.search(before[-8:]) or cues.SOURCE_BEFORE.search(before[-44:].lower())
    return surface.islower() or (len(surface) < 5 and not introduced)


def _name_signs(surface: str, candidate: Candidate, year: int | None) -> list[str]:
    name = candidate.name
    letters = "".join(filter(str.isalpha, surface))
    signs = [f"{name.use} name"]
    if letters.islower():
        signs.append("lower case")
    elif len(letters) < 5 and letters.isupper():
        signs.append("upper case")
    elif len(letters) < 5 and not letters.istitle():
        signs.append("mixed case")
    if len(name.key) < 5 and not surface.rstrip(" .").isalpha():
        signs.append("dotted" if "." in surface.rstrip(" .") else "broken")
    if candidate.cost > max(CONFUSION, len(name.key) / 5):
        signs.append("far from name")
    elif candidate.cost == CONFUSION and len(name.key) > 4:
        signs.append("one slip")
    if year is not None and not name.plausible(year):
        signs.append("too early" if year < name.first_year else "too late")
    if name.key in _OWN_HABITS:
        signs.append(f"is {name.key}")
    return signs


def _prose_signs(left: str, right: str) -> list[str]:
    around = f"{left} | {right}"
    tests = {
        "source before": cues.SOURCE_BEFORE.search(left[-44:]),
        "verb after": cues.VERB_AFTER.match(right),
        "article before": cues.ARTICLE_BEFORE.search(left[-8:]),
        "reporting": cues.REPORTING.search(around),
        "press": cues.PRESS.search(left[-40:]),
        "trade": cues.TRADE.search(around),
        "about": cues.ABOUT.search(left[-45:] + right[:30]),
        "sport": cues.SPORT.search(around),
    }
    return [sign for sign, found in tests.items() if found]


def _spells_out(before: str, letters: str) -> bool:
    """Whether the bracket only abbreviates the words before it: "Union populaire (UP)"."""
    initials = "".join(word[0] for word in re.findall(r"[^\W\d_]{4,}", before)).lower()
    return 1 < len(letters) < 5 and before.rstrip()[-1:].isalpha() and initials.endswith(letters)
