"""What the simulator answers alike for every marketing panel."""
