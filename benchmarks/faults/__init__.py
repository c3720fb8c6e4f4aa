"""Does harm to a real Obelus under load, and checks what is left. docs/faults.md describes it."""
