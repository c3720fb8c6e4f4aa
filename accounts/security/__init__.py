"""What guards every request: see docs/security.md."""
