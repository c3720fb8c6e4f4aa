"""One call to a model: adapters for the vendors' SDKs, prices, and a simulator. Nothing here knows Django."""
