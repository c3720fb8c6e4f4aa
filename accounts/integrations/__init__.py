"""The doors to an agency's API keys and audit history."""
