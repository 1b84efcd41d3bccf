"""Step 5: the verdict."""
