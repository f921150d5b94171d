"""Which names in an English text are credits. The confidences rank kinds of evidence, and are not fitted."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from analytics.detection.candidates import Candidate
from analytics.detection.english import signs
from analytics.detection.english.bylines import Reading, byline_lines, damaged_names
from analytics.detection.english.misprints import shipped_misprints
from analytics.names import AgencyNames

CERTAIN, LIKELY, POSSIBLE = 0.98, 0.9, 0.7
# Log odds of a reading.
_FAINT, _FAIR, _CLEAR = 5, 16, 26
_SPARE_LETTERS = 5
# In characters.
_MASTHEAD_LENGTH, _PAGE_LENGTH = 250, 8000
_SIGN_WITH_INITIALS = ("AP", "UP-UPI", "INS")
_LINE_END_HYPHEN = re.compile(r"(?<=[a-z])[-¬\xad]\s*\n\W{0,2}")


class Found(NamedTuple):
    start: int
    end: int
    agency: str
    confidence: float


def english_credits(text: str, judged: Iterable[tuple[Candidate, float]], year: int | None) -> list[Found]:
    """The credits in order. `judged` holds the lexicon's candidates, with the context model's confidence."""
    misprints = shipped_misprints()
    found = [_found(line, _of_byline(text, line)) for line in byline_lines(text, misprints)]
    found += (_found(name, _of_damaged_name(text, name)) for name in damaged_names(text, misprints))
    found += _initials_in_bylines(text)
    for candidate, modelled in judged:
        if year is None or year >= candidate.name.first_year:
            confidence = _of_candidate(text, candidate, modelled)
            found.append(Found(candidate.start, candidate.end, candidate.name.agency, confidence))
    return _without_overlaps([credit for credit in found if credit.confidence], len(text))


def _found(reading: Reading, confidence: float) -> Found:
    return Found(reading.start, reading.end, reading.wording.agency, confidence)


def _without_overlaps(credits: list[Found], length: int) -> list[Found]:
    """The surest reading of each place, and of equals the first."""
    taken, kept = bytearray(length), []
    for credit in sorted(credits, key=lambda credit: -credit.confidence):
        if not any(taken[credit.start : credit.end]):
            taken[credit.start : credit.end] = b"x" * (credit.end - credit.start)
            kept.append(credit)
    return sorted(kept)


def _beside(text: str, start: int, end: int) -> tuple[str, str]:
    before, after = ("\n" + text[max(0, start - 90) : start], text[end : end + 90])
    return _LINE_END_HYPHEN.sub("", before), _LINE_END_HYPHEN.sub("", after)


def _is_no_source(text: str, start: int, end: int) -> bool:
    """A masthead, a boast of membership or news about the agency."""
    before, after = _beside(text, start, end)
    if signs.BOAST.search(f"{before[-40:]}||{after[:30]}"):
        return True
    capitals = end - start > 9 and signs.in_capitals(text[start:end]) and not signs.VERB_AFTER.match(after)
    if capitals and signs.MASTHEAD.search(before.rpartition("\n")[2]):
        return True
    if signs.dateline_follows(text, end):
        return False
    by, in_masthead = signs.BY.search(before[-12:]), signs.MASTHEAD.search(before + after)
    if capitals:
        return bool(in_masthead or not (by or after.startswith(")") or signs.DASH_BEFORE.search(before)))
    heads_page = start < _MASTHEAD_LENGTH and len(text) > _PAGE_LENGTH and after.startswith("\n")
    return not by and bool(heads_page or (in_masthead and signs.OPENS_LINE.search(before)))


def _initials_in_bylines(text: str) -> Iterator[Found]:
    for found in signs.BY_INITIALS.finditer(text):
        agency = AgencyNames().known(found[1])
        if agency in _SIGN_WITH_INITIALS and signs.dateline_follows(text, found.end(1)):
            yield Found(*found.span(1), agency, CERTAIN)


def _of_byline(text: str, line: Reading) -> float:
    if _is_no_source(text, line.start, line.end):
        return 0
    whole = text[text.rfind("\n", 0, line.start) + 1 : line.end] + text[line.end : line.end + 70].partition("\n")[0]
    wrecked = signs.WRECKED.search(whole)
    if line.spare <= _SPARE_LETTERS and signs.dateline_follows(text, line.end):
        # Clean words that merely resemble a byline, as "Up to President" does, fail by their weakest word.
        if line.log_odds >= _CLEAR and line.weakest > (-20 if wrecked else -8):
            return LIKELY
        return POSSIBLE if line.log_odds >= (_FAINT if wrecked else _FAIR) and (wrecked or line.weakest > -1) else 0
    # OCR that mixes columns parts a byline from its dateline. A bare name may just be a line of a sentence.
    signed = len(line.wording.text) > 20 or line.wording.start > 0
    apart = wrecked if line.spare > _SPARE_LETTERS else not signs.RUNS_ON.match(text, line.end)
    return POSSIBLE if signed and apart and line.log_odds >= _CLEAR and line.weakest > 0 else 0


def _of_damaged_name(text: str, name: Reading) -> float:
    if name.log_odds < _FAIR or name.weakest <= 0:
        return 0
    return min(LIKELY, _of_name(text, name.start, name.end, distinctive=name.log_odds >= _CLEAR - 2))


def _of_name(text: str, start: int, end: int, *, distinctive: bool) -> float:
    """The evidence of the wording. A name that is not `distinctive` may be a person's or a common word."""
    if _is_no_source(text, start, end):
        return 0
    before, after = _beside(text, start, end)
    by, dated = signs.BY.search(before[-12:]), signs.dateline_follows(text, end)
    role = signs.ROLE_AFTER.match(after)
    if dated and (by or (distinctive and (role or signs.OPENS_LINE.search(before)))):
        return CERTAIN
    if signs.NEWS_AFTER.match(after) or (distinctive and role):
        return CERTAIN if distinctive else LIKELY
    if signs.SOURCE_BEFORE.search(before[-60:]) or signs.VERB_AFTER.match(after):
        return LIKELY if distinctive else POSSIBLE
    # Some OCR drops the hyphen of a split word.
    around = f"{before} {after}"
    reporting = signs.REPORTING.search(around + around.replace("\n", "")) or signs.THAT_AFTER.match(after)
    return POSSIBLE if distinctive and (by or reporting) else 0


def _of_candidate(text: str, candidate: Candidate, modelled: float) -> float:
    """`modelled` counts only in the forms that English shares with French and German: brackets, sign-offs, captions."""
    start, end, name = candidate.start, candidate.end, candidate.name
    surface = text[start:end]
    before, after = _beside(text, start, end)
    if _is_no_source(text, start, end):
        return 0
    set_off = signs.SET_OFF.search(f"{before[-12:]}||{after[:6]}")
    if len(name.key) < 5 or name.use == "unlisted":
        # OCR noise spells every short name somewhere, but seldom in capitals.
        if candidate.cost or not (surface.isupper() or surface == "dpa" or (len(surface) > 3 and surface.istitle())):
            return 0
        if signs.WIRE_AFTER.match(after) or signs.AGENCY_BEFORE.search(before):
            return 0 if signs.SURNAME_AFTER.match(after) else CERTAIN
        cited = signs.VERB_AFTER.match(after) or (surface.isalpha() and signs.SOURCE_BEFORE.search(before[-60:]))
        return modelled if set_off or cited else 0
    if name.key == "pressassociation":
        # "Kentucky Press Association" is a society of editors.
        if surface.islower() or (signs.QUALIFIED.search(before) and not signs.BY.search(before[-12:])):
            return 0
    elif len(name.key) > 9:
        confidence = max(_of_name(text, start, end, distinctive=True), modelled if set_off else 0)
        # An alignment has the better bounds for a damaged name.
        return min(confidence, POSSIBLE) if candidate.cost else confidence
    elif surface.islower() or candidate.cost or name.key == "exchange":
        # "Renter" and "exchange" are words, and "—Exchange" credits another newspaper.
        if surface == "exchange":
            return 0
        if signs.WIRE_AFTER.match(after):
            return LIKELY
        possessive = name.agency == "Reuters" and signs.POSSESSIVE.match(text, end - surface.endswith("s"))
        return min(POSSIBLE, _of_name(text, start, end, distinctive=False)) if possessive else 0
    elif signs.PERSON_BEFORE.search(before):
        return 0
    return max(_of_name(text, start, end, distinctive=False), modelled if set_off else 0)
