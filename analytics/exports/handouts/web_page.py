"""A handout as one web page, which prints well, runs no script and asks the internet for nothing."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape

from analytics.exports.handouts.contents import Handout, Section
from analytics.exports.printing import PrintStyle, picture
from analytics.figures.style import SERIF

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_STYLE = f"""
@page {{ margin: 20mm 17mm; @bottom-center {{ content: counter(page); font: 9pt {SERIF}; }} }}
body {{ font: 11.5pt/1.45 {SERIF}; color: #000; background: #fff; max-width: 176mm; margin: 2rem auto; padding: 0 1rem;
        overflow-wrap: anywhere; }}
h1 {{ font-size: 2em; line-height: 1.15; margin: 0; }}
h2 {{ font-size: 1.25em; margin: 1.4em 0 0.3em; break-after: avoid; }}
p {{ margin: 0.5em 0; orphans: 3; widows: 3; }}
figure {{ margin: 1em 0; }}
figure:has(img), tr {{ break-inside: avoid; }}
img {{ display: block; max-width: 100%; max-height: 200mm; margin: 0 auto 0.5em; }}
figcaption, table, .small {{ font-size: 0.8em; line-height: 1.35; }}
blockquote {{ margin: 0 0 0.6em 10mm; font-size: 0.92em; }}
.byline, .warning {{ font-style: italic; }}
table {{ border-collapse: collapse; margin-bottom: 0.6em; }}
th, td {{ text-align: left; padding: 0.1em 0.6em; border-bottom: 1px solid #999; }}
@media print {{ body {{ margin: 0; padding: 0; max-width: none; font-size: 10.5pt; }} }}
"""


def web_page(handout: Handout) -> bytes:
    sections = "\n".join(_section(section, handout.style) for section in handout.sections)
    appendices = "\n".join(
        f'<h2>{escape(heading)}</h2><div class="small">{_each("p", lines)}</div>'
        for heading, lines in handout.appendices.items()
    )
    return f"""<!doctype html>
<html lang="{handout.style.language}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><link rel="icon" href="data:,">
<title>{escape(handout.title)}</title><style>{_STYLE}</style></head>
<body><h1>{escape(handout.title)}</h1><p class="byline">{escape(handout.byline)}</p>
{_each("p", handout.introduction)}
{sections}
{appendices}
</body></html>""".encode()


def _each(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def _section(section: Section, style: PrintStyle) -> str:
    shown = f"<blockquote>{_each('p', section.quotation)}</blockquote>"
    if section.rows:
        rows = (f"<tr>{_each('td' if place else 'th', row)}</tr>" for place, row in enumerate(section.rows))
        shown = f"<table>{''.join(rows)}</table>"
    elif section.chart:
        content = b64encode(picture(section.chart, style, "svg")).decode()
        shown = f'<img alt="{escape(section.chart.title)}" src="data:image/svg+xml;base64,{content}">'
    caption = f"<figcaption><b>{escape(section.label)}.</b> {escape(section.caption)}</figcaption>"
    return "".join([
        f"<section><h2>{escape(section.heading)}</h2>",
        _each("p", filter(None, [section.finding, *section.notes])),
        f'<p class="warning">{escape(section.warning)}</p>' if section.warning else "",
        f"<figure>{shown}{caption}</figure>" if section.label else "",
        "</section>",
    ])  # fmt: skip
