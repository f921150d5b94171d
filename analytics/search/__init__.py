"""Full-text search of a corpus's articles."""
