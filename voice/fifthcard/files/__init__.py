"""What users keep on disk, and reading it however it was saved."""
