"""A document as slides: planned once, then written as PowerPoint or as Markdown for Gamma."""
