"""From files of newspaper text to a corpus, or to a list of credits."""

from analytics.detection.run.pipeline import detect_files
from analytics.sources.runner import Report

__all__ = ["Report", "detect_files"]
