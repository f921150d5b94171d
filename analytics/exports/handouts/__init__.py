"""A study as a Word file, a web page, or a ZIP with both and its tables."""

from analytics.exports.handouts.archive import archive
from analytics.exports.handouts.contents import Handout, file_name, handout
from analytics.exports.handouts.web_page import web_page
from analytics.exports.handouts.word import word

# By ending.
FORMATS = {"docx": word, "html": web_page, "zip": archive}

__all__ = ["FORMATS", "Handout", "file_name", "handout"]
