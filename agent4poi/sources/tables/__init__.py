"""The user's own tables, in any format."""
