"""The outside world: sound, files, the screen and the command line. Nothing here is public."""
