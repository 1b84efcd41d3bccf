"""Turns a request into needs and questions."""
