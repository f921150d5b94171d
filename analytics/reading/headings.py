"""The headline and byline above a dispatch's text, and headlines that open a dispatch by themselves."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from analytics.reading.datelines import LOWER, UPPER


class Heading(NamedTuple):
    """The headline runs from `start` to `byline`, and the byline from there to `end`."""

    start: int
    byline: int
    end: int


_MOST_LINES = 14
_REACH = 600
_LONGEST_HEADLINE = 170

_BYLINE = re.compile(
    r"^\W{0,4}(?:\w\W{1,2})?(?:B[yYv] (?!THE\b)(?:the )?[A-Z]|(?:Par|Von) [A-Z]\S+ [A-Z]\S+\s*$)|^\W{0,2}[(\[].{6,}"
    r"|(?i:\b(?:\w{2,8}[td]e?d|internat\w+) (?:[ptvf]r\w{2,4}|news)\b|news serv|\bservice:$|leased wire"
    r"|\bsp\w{3,5} (?:to|cable|dis|corr|tele)"
    r"|correspond[ae]n(?:t|ce)\W*$|^\W*de notre |^\W*von unsere|drahtmeld)|^.{0,40}[a-zA-Z.]{4} ?[)\]]\W{0,4}$"
)
_RUN_ON_BYLINE = re.compile(
    r"(?:\((?:De |D'un|Von |Service|Par |By |Eig|Amt|Tel|Corr|Spe|Dra|Priv|Dép|Asso|Unit)[^()]{2,70}\)"
    r"|\[[^\[\]]{6,60}\]|(?:Eigene\w? |Eig\. )?\b(?:Dra\w{4,9}ung|Drahtbericht|Meldung de|Reutermeld"
    r"|Von unsere|De notre |By (?:the )?[A-Z]"
    r"|Special to|\w{3,7}meldung de\w „)[^.]{0,60})(?:\W{1,6}\w{1,2}\b){0,3}\W{0,8}$"
)
_NO_HEADLINE = re.compile(r"(?i)\bcontinued\b|\bvol(?:ume|\.)|day\W{1,3}\w{3,9}\W{1,2}\d|\bpage \w+\W*$")
_WORD = re.compile(rf"[{UPPER}{LOWER}][{UPPER}{LOWER}'’]{{2,}}")
_MINOR_WORDS = frozenset(
    {"the", "and", "for", "with", "from", "but", "are", "was", "that", "his", "has", "not", "into"}
)
_STOP = re.compile(rf"(?:[{LOWER}\d]{{2}}|[{UPPER}]{{4}}|\))\s?[.!?…]+(?:\s?[»\"”)])?(?=\s|$)|\([^()]{{2,20}}\)")
_ENDS_LINE = re.compile(r"[.!?…»\"”)][^\w\n]{0,4}(?:\w[^\w\n]{0,2})?$")
_SENTENCE = re.compile(
    r"\b(?:ist|sind|war|waren|wurden?|w[eo]rden|wird|hat|haben|hatte|sei|sich|nicht|Er|Es|Sie|Man|a|ont|est|sont|été"
    r"|était|sera|Ils?|Elles?|On|was|were|is|are|has|have|had|He|It)\b|\d\d"
)
# A line with no plain word of four letters, above one that has a plain word.
_HEADLINE_ENDS = re.compile(
    r"\n(?=(?:[^\na-z]{0,4}|(?:[a-z]{2,4} ){1,2})[A-Z])(?![^\n]{0,70}? (?!with|from)[a-z]{4})[^\n]{6,70}(?<![,;:-])"
    r"(?=\n(?:\r?\n)?[^\w\n]{0,3}[A-Z][^\n]{0,60}?\s[a-z]{3})"
)
_CAPITALS_END = re.compile(rf"\b[{UPPER}]{{2}}[{UPPER} ,'’-]{{10,}}$")
_PLAIN_WORD = re.compile(rf"\s[{LOWER}]{{2}}")


def heading_above(text: str, floor: int, at: int) -> Heading:
    """The heading that ends at `at`, and starts no earlier than `floor`. It may be empty."""
    line = text.rfind("\n", max(floor, at - 9), at) + 1
    if line and sum(map(str.isalpha, text[line:at])) < 3:
        heading = _on_lines(text, floor, line)
        return heading._replace(end=line)
    return _run_on(text, floor, at)


def lone_headings(text: str, floor: int, ceiling: int) -> Iterator[Heading]:
    """Headings in capitals or with capitalised words, on lines of their own, with no dateline beneath."""
    for match in _HEADLINE_ENDS.finditer(text, floor, ceiling):
        last = match[0].strip()
        if not _is_headline(last) and not _is_byline(last):
            continue
        if last.endswith((" and", " of", " the", " Miss", " Mrs.", " Mr.")):
            continue
        end = match.end() + 1
        if len(_PLAIN_WORD.findall(text, end, min(ceiling, end + 150))) < 11:
            continue
        heading = _on_lines(text, floor, end)
        if _stands_alone(text, heading):
            yield heading
            floor = end


def first_heading(text: str, start: int, end: int) -> Heading:
    """The heading of a dispatch whose start is known: a few lines that end in no full stop, above a sentence."""
    at = start
    for line in text[start : min(end, start + _REACH)].split("\n")[:-1][:4]:
        words = line.strip()
        if words and not _is_headline(words):
            following = text[at + len(line) : at + len(line) + 6].lstrip()[:1]
            if len(words) > 70 or words[-1] in ".,;:-" or words[0].islower() or not following.isupper():
                break
            if at > start and text[start:at].strip():
                break
        at += len(line) + 1
    return Heading(start, at, at)


def _stands_alone(text: str, heading: Heading) -> bool:
    """Whether a heading is more than a crosshead, or a line of names within a sentence."""
    headline = text[heading.start : heading.byline].strip()
    words = _WORD.findall(headline)
    if len(words) < 2 or headline.count(",") > 1 + headline.count("\n") // 2:
        return False
    if any(_in_capitals(line) and len(line) > 8 for line in headline.split("\n")):
        return not headline.endswith(".") or "\n" in headline or len(words) > 2
    if _ENDS_LINE.search(headline) and headline.count("\n") < 2:
        return False
    after_stop = _ENDS_LINE.search(text[max(0, heading.start - 12) : heading.start].rstrip()) is not None
    return after_stop and headline.count(".") < 2


def _in_capitals(line: str) -> bool:
    return sum(map(str.isupper, line)) > 4 * sum(map(str.islower, line))


def _is_byline(line: str) -> bool:
    """Its first word may be damaged into lower case, as in "lly United Press"."""
    in_sentence = _PLAIN_WORD.match(" " + line) and (_PLAIN_WORD.search(line) or line.startswith(("the ", "an ")))
    return len(line) < 80 and not in_sentence and bool(_BYLINE.search(line))


def _is_headline(line: str) -> bool:
    if line.isupper():
        return True
    words = [word for word in _WORD.findall(line) if word not in _MINOR_WORDS]
    plain = sum(word.islower() for word in words)
    return len(line) < 100 and len(words) > 2 * plain + (plain > 0) and line.count(",") + line.count(";") < 3


def _on_lines(text: str, floor: int, end: int) -> Heading:
    reach = max(floor, end - _REACH)
    lines = text[reach : end - 1].split("\n") if reach < end else []
    if reach and text[reach - 1] != "\n":
        # The first is only the end of a line.
        lines = lines[1:]
    start = byline = at = end
    doubtful = 0
    for count, line in enumerate(reversed(lines[-_MOST_LINES:])):
        at -= len(line) + 1
        line = line.strip()
        if not _WORD.search(line):
            continue
        if _NO_HEADLINE.search(line):
            break
        if start == byline and count < 4 and _is_byline(line):
            start = byline = at
        elif _is_headline(line) and (not line[0].islower() or line[1:].isupper() or _is_split(text, at)):
            if start < byline and not line.isupper() and _ends_paragraph(text, at, line, start):
                break
            start, doubtful = at, 0
        elif doubtful or (len(line) > 14 and _ENDS_LINE.search(line) and not _is_split(text, at)):
            break
        else:
            # One line may be a damaged part of the headline, or the end of a word split above.
            doubtful = 1
            if start < byline and _ENDS_LINE.search(line):
                break
    if start == byline:
        start = _sentence_case_headline(text, floor, byline)
    return Heading(start, byline, end)


def _is_split(text: str, line_start: int) -> bool:
    """Whether the line above may hold the beginning of this line's first word."""
    above = text[max(0, line_start - 60) : line_start].rstrip().rpartition("\n")[2]
    return _is_headline(above) and not _ENDS_LINE.search(above)


def _ends_paragraph(text: str, at: int, line: str, below: int) -> bool:
    """Whether a line of names, such as "Senator Smith.", closes a sentence begun above."""
    if not _ENDS_LINE.search(line):
        return False
    above = text[max(0, at - 80) : at].rstrip().rpartition("\n")[2]
    if text[below : below + 10].isupper():
        return not _is_headline(above) or line.count(",") > 1
    return len(_PLAIN_WORD.findall(above)) > 1 and not _is_headline(above) and not _ENDS_LINE.search(above)


def _sentence_case_headline(text: str, floor: int, end: int) -> int:
    """The start of the few lines between a finished sentence and `end`."""
    reach = max(floor, end - _LONGEST_HEADLINE)
    lines = text[reach:end].rstrip().split("\n")
    at = reach + len("\n".join(lines))
    for count, line in enumerate(reversed(lines[-4:])):
        if _ENDS_LINE.search(line.rstrip()):
            if count:
                return at + 1 if text[at : at + 6].lstrip()[:1].isupper() else end
            if len(line) > 70 or _SENTENCE.search(line) or not line[:1].isupper():
                return end
        at -= len(line) + 1
    return 0 if at < 0 else end


def _run_on(text: str, floor: int, end: int) -> Heading:
    """Without line breaks, a headline is what follows the last sentence, or a last short one without a verb."""
    match = _RUN_ON_BYLINE.search(text, max(floor, end - 100), end)
    byline = match.start() if match else end
    reach = max(floor, byline - _LONGEST_HEADLINE)
    stops = [stop.end() for stop in _STOP.finditer(text, reach, byline)]
    if not reach or (not floor and byline < 2 * _LONGEST_HEADLINE and not _STOP.search(text, 0, byline)):
        return Heading(0, byline, end)
    capitals = _CAPITALS_END.search(text, stops[-1] if stops else reach, byline)
    if capitals and (not stops or len(_PLAIN_WORD.findall(text, stops[-1], capitals.start())) > 6):
        return Heading(capitals.start(), byline, end)
    if stops and len(_WORD.findall(text, stops[-1], byline)) == 0:
        stops.pop()
        if stops and (byline - stops[-1] > 75 or (not match and _SENTENCE.search(text, stops[-1], byline))):
            stops.clear()
    word = _WORD.search(text, stops[-1], byline) if stops else None
    if not word or (word[0].islower() and not any(map(str.isupper, text[stops[-1] : word.start()]))):
        return Heading(byline, byline, end)
    start = byline - len(text[stops[-1] : byline].lstrip(" \r\n»,;.*|"))
    if byline - start > 90 and _SENTENCE.search(text, start, byline):
        return Heading(byline, byline, end)
    return Heading(start, byline, end)
