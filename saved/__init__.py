"""A run as a file that another Obelus can load, and the examples, which are such files."""
