"""Where a number may show the scans, the detector or our own cut-offs rather than the press."""
