"""The rest of the repertoire, one module a trick."""
