"""The checks behind `obelus doctor`. They change nothing, and call no model."""
