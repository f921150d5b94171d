"""From files of newspaper text to a corpus, or to a list of credits."""

from analytics.detection.run.pipeline import detect_files
from analytics.detection.run.report import Report

__all__ = ["Report", "detect_files"]
