"""What any debate format needs in order to answer for the simulator. Like a model, it sees only the prompt."""
