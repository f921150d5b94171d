"""Wire Atlas: news agencies in the historical press."""

__version__ = "0.1.0"
