"""Importing images, and describing them."""
