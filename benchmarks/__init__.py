"""What Obelus is measured by. `python -m benchmarks` lists the parts."""
