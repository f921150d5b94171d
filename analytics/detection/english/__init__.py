"""Credits in English, where agencies sign in a byline above the dateline or are cited by their full names."""

from analytics.detection.english.evidence import Found, english_credits
from analytics.detection.english.signs import is_english

__all__ = ["Found", "english_credits", "is_english"]
