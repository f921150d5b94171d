"""Charts of what the dispatches hold: the map, delays, foreign news and topics."""
