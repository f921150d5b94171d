"""Credits: `detector.Detector` finds them in a text, `run.detect_files` in files, and `scoring.score` judges them."""
