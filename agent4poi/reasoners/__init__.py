"""What answers a step: a chat model, or the embedded models."""
