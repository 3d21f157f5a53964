"""Measurements of fifthcard beside its peers. See docs/benchmark.md."""
