"""What an article's text shows besides its credits: `dispatches` cuts it up, and `roles` says what a credit does."""
