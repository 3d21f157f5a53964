"""The sizes of Parakeet TDT 0.6b v3."""

BANDS = 128  # Of a spectrum.
WIDTH, HEADS = 1024, 8  # Of the encoder.
STATE = 640  # Of a frame as the joint takes it, and of each vector in the predictor.
MEMORY = 4 * STATE  # The predictor's two layers each have an output and a cell.
BLANK = 8192  # The token for "nothing yet", which follows the real ones.
DURATIONS = 5  # A token takes from none to four frames.
