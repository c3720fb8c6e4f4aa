"""A document as HTML. It knows the tree of blocks, and no format."""
