"""Words to meanings and back. Nothing here is public."""
