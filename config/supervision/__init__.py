"""The processes behind `up` and `worker`, and the loop that keeps them running."""
