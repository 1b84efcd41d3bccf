"""A folder for each reasoning step, and what the steps share."""
