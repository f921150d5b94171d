"""Rebuilds the context model: `python -m analytics.detection.training FOLDER`."""
