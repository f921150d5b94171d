"""A handout as a ZIP: both documents, each figure with its tables, and the study's own file."""

import io
import zipfile

from analytics.exports.handouts.contents import Handout, file_name
from analytics.exports.handouts.web_page import web_page
from analytics.exports.handouts.word import word
from analytics.exports.printing import picture
from analytics.exports.study_file import IN_ARCHIVE, study_file
from analytics.exports.tables import in_plain_words, plain_table
from analytics.files.spreadsheets import labelled, to_csv
from analytics.wording import in_language


def archive(handout: Handout) -> bytes:
    name, content = file_name(handout.study), io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as files, in_language(handout.style.language):
        files.writestr(f"{name}.docx", word(handout))
        files.writestr(f"{name}.html", web_page(handout))
        files.writestr(IN_ARCHIVE, study_file(handout.corpus, handout.study))
        for section in handout.sections:
            if not (chart := section.chart):
                continue
            stem = "-".join(section.label.lower().split())
            files.writestr(f"tables/{stem}.csv", to_csv(plain_table(chart, everything=True), for_excel=True))
            if chart.summary is not None and len(chart.summary):
                cited = labelled(in_plain_words(chart, chart.summary), chart.simulated)
                files.writestr(f"tables/{stem}-cited.csv", to_csv(cited, for_excel=True))
            if chart.drawing:
                files.writestr(f"figures/{stem}.pdf", picture(chart, handout.style, "pdf"))
    return content.getvalue()
