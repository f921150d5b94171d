"""Charts as pictures for print, with their captions. Matplotlib is loaded only when a picture is asked for."""

from analytics.exports.printing.captions import caption, translation_note
from analytics.exports.printing.pictures import FORMATS, chart_in, picture
from analytics.exports.printing.print_style import LANGUAGES, PrintStyle

__all__ = ["FORMATS", "LANGUAGES", "PrintStyle", "caption", "chart_in", "picture", "translation_note"]
