"""Decides when a record is one that the catalogue has, and when it only has its id."""
