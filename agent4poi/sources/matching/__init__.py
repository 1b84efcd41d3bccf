"""Adds a second source to the venues that a catalogue has."""
