"""The five steps in one call to a chat model."""
