"""Charts of the Network page."""
