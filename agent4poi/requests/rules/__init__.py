"""Reads English requests by rules and the bank's phrases."""
