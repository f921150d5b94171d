"""Topics, genres and the historian's own labels: the model, and what is asked of a corpus that has them."""

from analytics.labels.catalogue import COLOURS, GENRES, KINDS, TOPICS
from analytics.wording.labels import label_name

__all__ = ["COLOURS", "GENRES", "KINDS", "TOPICS", "label_name"]
