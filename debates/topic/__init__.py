"""The panel: personas with opposed interests debate any topic under a neutral moderator."""
