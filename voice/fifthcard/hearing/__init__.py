"""From sound to words: the model, the recogniser and the ear that joins them."""
