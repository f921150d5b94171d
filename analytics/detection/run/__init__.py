"""Run the detector over files, on every core or on a cluster, and resume where a run was stopped."""

from analytics.detection.run.pipeline import detect_files
from analytics.detection.run.report import Report

__all__ = ["Report", "detect_files"]
