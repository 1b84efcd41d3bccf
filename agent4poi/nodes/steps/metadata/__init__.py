"""Step 3: what the listing says."""
