"""A running show's rules, and what its parts tell each other."""
