"""The formats of particular data providers."""
