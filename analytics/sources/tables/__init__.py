"""Tables that people bring: read them as they were saved, understand them, and store them as a corpus."""
