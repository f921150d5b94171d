"""Agencies, countries, languages and impresso ids, however they are spelled."""

from analytics.names.agencies import (
    AUTHOR,
    OTHER_NAME,
    TOTAL,
    AgencyNames,
    Credit,
    is_author,
    resembled,
    spellings_of,
    study_tag,
    why_no_agency,
)
from analytics.names.catalogue import UNNAMED, agency_colour, agency_label, catalogue
from analytics.names.folding import fold, tidy, usual_spellings
from analytics.names.impresso_ids import IMPRESSO_APP, IMPRESSO_ID, split_id
from analytics.names.placeholders import is_empty, is_total
from analytics.names.places import country_code, english_names, first_language, is_place, language_code
from analytics.names.titles import looks_like_title

__all__ = [
    "AUTHOR",
    "IMPRESSO_APP",
    "IMPRESSO_ID",
    "OTHER_NAME",
    "TOTAL",
    "UNNAMED",
    "AgencyNames",
    "Credit",
    "agency_colour",
    "agency_label",
    "catalogue",
    "country_code",
    "english_names",
    "first_language",
    "fold",
    "is_author",
    "is_empty",
    "is_place",
    "is_total",
    "language_code",
    "looks_like_title",
    "resembled",
    "spellings_of",
    "split_id",
    "study_tag",
    "tidy",
    "usual_spellings",
    "why_no_agency",
]  # fmt: skip
