"""Where and when a dispatch was sent, and the places that a text names."""

from analytics.reading.places.annotators import ORIGINS, PLACES

__all__ = ["ORIGINS", "PLACES"]
