"""What the user has chosen: the settings, and the act to perform."""
