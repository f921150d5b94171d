"""Makes the model of topics and genres: `python -m analytics.reading.training ../shared`."""
