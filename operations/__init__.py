"""Looking after an installation: backups, `doctor`, probes, metrics, and an agency's takeout and erasure."""
