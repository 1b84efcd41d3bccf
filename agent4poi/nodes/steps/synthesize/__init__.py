"""Step 4: conflicts and advice."""
