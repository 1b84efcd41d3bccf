"""The systems that Agent4POI is compared with."""
