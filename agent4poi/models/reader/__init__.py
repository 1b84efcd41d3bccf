"""The trained model that marks the parts of a request."""
