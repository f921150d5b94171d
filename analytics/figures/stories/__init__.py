"""Charts of the Stories page."""
