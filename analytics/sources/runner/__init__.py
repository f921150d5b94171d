"""Run a list of annotators over newspaper text. The first is the one that finds credits."""

from analytics.sources.runner.annotators import Annotate, Annotator
from analytics.sources.runner.report import Report
from analytics.sources.runner.results import OUT_COLUMNS
from analytics.sources.runner.running import ANNOTATING, NoText, run_annotators
from analytics.sources.runner.settings import Settings

__all__ = ["ANNOTATING", "OUT_COLUMNS", "Annotate", "Annotator", "NoText", "Report", "Settings", "run_annotators"]
