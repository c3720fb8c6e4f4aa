"""Telling people, by mail and in the app, that something waits for them."""
