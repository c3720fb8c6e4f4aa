"""From a document's bytes to its words. All of it runs in a process of its own, without Django."""
