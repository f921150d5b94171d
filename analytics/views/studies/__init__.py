"""What a study's addresses show today, and its steps."""
