"""What is printed: the terminal, JSON lines, charts and the crib sheet."""
