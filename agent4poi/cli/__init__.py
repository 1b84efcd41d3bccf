"""The command line. Each command parses, calls `Agent4POI`, and prints."""
