"""The client of a chat model, and each provider's endpoint."""
