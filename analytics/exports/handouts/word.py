"""A handout as a Word file, in named styles that a journal's template can replace."""

import io
from datetime import datetime
from typing import Any

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from analytics.exports.handouts.contents import Handout, Section
from analytics.exports.printing import PrintStyle
from analytics.figures.chart import Chart
from analytics.wording import say

_DPI, _TALLEST, _FEW_LINES = 300, Mm(190), 1_200
_LOCALES = {"en": "en-GB", "fr": "fr-FR", "de": "de-DE"}
# Size, bold, italic, and the space before and after, in points.
_STYLES = {
    "Normal": (11, False, False, 0, 7),
    "Title": (22, True, False, 0, 4),
    "Subtitle": (11, False, True, 0, 14),
    "Heading 1": (14, True, False, 16, 6),
    "Caption": (9, False, False, 2, 10),
    "Quote": (10, False, False, 0, 5),
    "Warning": (10, False, True, 0, 7),
    "Small Print": (9, False, False, 0, 4),
}


def word(handout: Handout) -> bytes:
    document = _blank(handout)
    document.add_paragraph(handout.title, "Title")
    document.add_paragraph(handout.byline, "Subtitle")
    for text in handout.introduction:
        document.add_paragraph(text)
    for section in handout.sections:
        _add_section(document, section, handout)
    for heading, lines in handout.appendices.items():
        document.add_heading(heading)
        for text in lines:
            document.add_paragraph(text, "Small Print")
    document.save(content := io.BytesIO())
    return content.getvalue()


def _add_section(document: Any, section: Section, handout: Handout) -> None:
    document.add_heading(section.heading)
    texts = [text for text in (section.finding, *section.notes) if text]
    for text in texts:
        # A few lines stay on the page of their figure.
        document.add_paragraph(text).paragraph_format.keep_with_next = sum(map(len, texts)) < _FEW_LINES
    if section.warning:
        document.add_paragraph(section.warning, "Warning")
    for text in section.quotation:
        document.add_paragraph(text, "Quote")
    if section.rows:
        table = document.add_table(0, len(section.rows[0]), "Table Grid")
        for place, row in enumerate(section.rows):
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.paragraphs[0].style = "Small Print"
                cell.paragraphs[0].add_run(text).bold = place == 0
    elif section.chart:
        _add_figure(document, section.chart, handout.style, f"{section.label}. {section.heading}")
    if section.label:
        line = document.add_paragraph(style="Caption")
        line.add_run(f"{section.label}. ").bold = True
        line.add_run(section.caption)


def _add_figure(document: Any, chart: Chart, style: PrintStyle, description: str) -> None:
    # Matplotlib loads slowly.
    from analytics.exports.printing.sheet import laid_out

    with laid_out(chart, style, None) as sheet:
        if missing := sheet.missing_letters():
            document.add_paragraph(say("handout.missing_letters", letters=missing[:10]), "Warning")
        shape = document.add_picture(io.BytesIO(sheet.save("png", _DPI)))
    if shape.height > _TALLEST:
        shape.width, shape.height = shape.width * _TALLEST // shape.height, _TALLEST
    document.paragraphs[-1].alignment = WD_ALIGN_PARAGRAPH.CENTER
    document.paragraphs[-1].paragraph_format.keep_with_next = True
    document.element.xpath("//wp:docPr")[-1].set("descr", description)


def _blank(handout: Handout) -> Any:
    """A4, with room for a figure of two columns, and numbered pages."""
    document = Document()
    about = document.core_properties
    about.title, about.author, about.comments = handout.title, handout.byline.rpartition(" · ")[0], ""
    about.last_modified_by, about.created, about.modified = "Wire Atlas", datetime.now(), datetime.now()
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = Mm(17.5)
    page.top_margin = page.bottom_margin = Mm(20)
    for name, (size, bold, italic, before, after) in _STYLES.items():
        if name not in document.styles:
            document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Normal"]
        style = document.styles[name]
        # The template's theme fonts and rule would override ours.
        for element in style.element.xpath(".//w:rFonts | .//w:pBdr"):
            element.getparent().remove(element)
        font, spacing = style.font, style.paragraph_format
        font.name, font.size, font.bold, font.italic = "Times New Roman", Pt(size), bold, italic
        font.color.rgb = RGBColor(0, 0, 0)
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1.1
    document.styles["Caption"].paragraph_format.keep_together = True
    document.styles["Quote"].paragraph_format.left_indent = Mm(10)
    for element in document.styles.element.xpath("//w:docDefaults//w:lang"):
        element.set(qn("w:val"), _LOCALES[handout.style.language])
    footer, number = page.footer.paragraphs[0], OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    run = footer.add_run("1").element
    run.addprevious(number)
    number.append(run)
    return document
