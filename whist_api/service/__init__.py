"""The use cases. Each loads, acts and saves, and knows nothing of HTTP."""
