"""Sound in and out. Importing these modules needs no PortAudio; only the workers load it."""
