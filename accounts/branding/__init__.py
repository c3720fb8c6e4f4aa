"""An agency's logo and colours, and each client's brand notes."""
