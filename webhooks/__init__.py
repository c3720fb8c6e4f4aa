"""Telling integrations what has happened."""
