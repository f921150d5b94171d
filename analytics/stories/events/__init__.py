"""Events: stories and lone dispatches about one happening, and the headline that stands for each."""
