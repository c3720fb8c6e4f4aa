"""Signing up, signing in and invitations."""
