"""The same text in several newspapers: reprints, stories, events, and the agency that a credit elsewhere reveals."""
