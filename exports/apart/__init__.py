"""Rendering in another process, since a PDF would hold the interpreter's lock against every live socket."""
