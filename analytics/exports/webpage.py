"""A network as one web page, which opens anywhere and asks the internet for nothing."""

from html import escape

from analytics.exports.tables import plain_table
from analytics.figures.chart import Chart
from analytics.figures.style import INK, PAPER, RULE, SANS, SERIF, SOFT_INK

# The browser itself refuses any request, whatever a script may try.
_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"
_STYLE = f"""
body {{ background: {PAPER}; color: {INK}; font: 15px/1.5 {SANS};
        max-width: 1100px; margin: 2rem auto; padding: 0 1rem; }}
h1 {{ font: 600 2rem {SERIF}; margin: 0; }}
p {{ color: {SOFT_INK}; overflow-wrap: anywhere; }}
figure, details {{ margin: 1rem 0; overflow-x: auto; }}
figure > div {{ min-width: 640px; }}
table {{ border-collapse: collapse; }}
th, td {{ text-align: left; padding: 0.15rem 0.8rem; border-bottom: 1px solid {RULE}; }}
"""


def webpage(chart: Chart, about: list[str], node_link: str) -> bytes:
    """The chart and its table, paragraphs `about` it, and the whole network as node-link JSON for programs."""
    config = {"displayModeBar": False, "showSendToCloud": False, "responsive": True}
    drawing = chart.figure.to_html(full_html=False, config=config, validate=False, div_id="drawing")
    plain = plain_table(chart)
    rows = [plain.columns, *plain.to_numpy(object, na_value="").tolist()]
    table = "\n".join(
        "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in row) + "</tr>"
        for tag, row in zip(["th"] + ["td"] * len(chart.table), rows, strict=True)
    )
    # A title that holds "</script>" must not end the data.
    data = node_link.replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en-GB"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><link rel="icon" href="data:,">
<title>{escape(chart.title)}</title><style>{_STYLE}</style></head>
<body><h1>{escape(chart.title)}</h1><p><b>{escape(about[0])}</b></p><p>{escape(chart.note)} {escape(chart.cautions)}</p>
<figure>{drawing}</figure>
<details><summary>Table</summary><table>{table}</table></details>
{"".join(f"<p>{escape(line)}</p>" for line in about[1:])}
<script type="application/json" id="network">{data}</script>
</body></html>""".encode()
