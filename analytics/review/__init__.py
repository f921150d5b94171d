"""Is the detector right on my material? Corrections, a random sample, and several people’s labels."""
