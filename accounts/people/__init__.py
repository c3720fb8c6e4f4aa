"""An agency's members and their roles."""
