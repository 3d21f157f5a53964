"""What any part needs from the operating system: folders, and child processes."""
