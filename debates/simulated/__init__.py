"""What any debate format needs to answer for the simulator. Like a model, it sees only the prompt."""
