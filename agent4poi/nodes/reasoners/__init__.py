"""What answers the steps: thin classes that bind a model to each step's code."""
