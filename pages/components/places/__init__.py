"""Places: correcting the names in datelines."""
