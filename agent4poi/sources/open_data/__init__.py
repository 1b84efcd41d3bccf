"""Fetches the places of an area from OpenStreetMap and Wikivoyage."""
