"""The pages of the manual that define measures, for the Methods page."""

import re
from functools import cache

from analytics.paths import ROOT

SUBJECTS = {
    "methods": "Counts and networks",
    "credits": "Credits",
    "stories": "Stories",
    "content": "Content",
    "places": "Places",
    "topics": "Topics",
    "groups": "Groups",
    "studies": "Studies",
    "accuracy": "Accuracy",
}
_HEADING = re.compile(r"^(##+) (.+)\n", re.MULTILINE)
_LOCAL_LINK = re.compile(r"(!?)\[([^\]]*)\]\((?!https?:)([^)#]*)(#[^)]*)?\)")


def anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@cache
def sections(subject: str) -> list[tuple[int, str, str]]:
    """Each section's level, heading and Markdown. The opening has level 1 and no heading."""
    text = (ROOT / "docs" / f"{subject}.md").read_text(encoding="utf-8").partition("\n")[2]
    opening, *rest = _HEADING.split(_LOCAL_LINK.sub(_relinked, text))
    return [(1, "", opening), *zip(map(len, rest[::3]), rest[1::3], rest[2::3], strict=True)]


def contents(subject: str) -> str:
    """A list of links in Markdown: a line for each section, with its parts."""
    lines: list[list[str]] = []
    for level, heading, _ in sections(subject)[1:]:
        if level == 2 or not lines:
            lines.append([])
        lines[-1].append(f"[{heading}](#{anchor(heading)})")
    if all(len(line) == 1 for line in lines):
        return " · ".join(line[0] for line in lines)
    return "\n".join(f"- **{first}**&emsp;{' · '.join(parts)}" for first, *parts in lines)


def _relinked(link: re.Match[str]) -> str:
    """The dashboard serves no pictures or files, so a link to one is left as its words."""
    picture, words, file, place = link.groups("")
    if picture or file.removesuffix(".md") not in ("", *SUBJECTS):
        return "" if picture else words
    return f"[{words}](?of={file.removesuffix('.md')}{place})" if file else link[0]
