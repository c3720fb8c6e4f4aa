"""Vendor keys, model profiles, spend limits and usage."""
