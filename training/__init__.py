"""The data and the commands that make the shipped weights."""
