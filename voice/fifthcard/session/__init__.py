"""The one loop that every dialogue runs in, and the sources that feed it."""
