"""Agency credits in newspaper text, and the scorer."""
