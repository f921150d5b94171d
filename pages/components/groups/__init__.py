"""Forms for the historian’s own groupings and events."""
