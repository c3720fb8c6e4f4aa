"""The embedded PostgreSQL: a private server under OBELUS_HOME that runs while any command needs it."""
