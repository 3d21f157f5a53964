"""Real parts for the tests and the benchmark: a model, voices, and a room made of software."""
