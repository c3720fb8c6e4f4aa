"""A backup is a zip file: a manifest, and the whole database as `pg_dump` writes it."""
