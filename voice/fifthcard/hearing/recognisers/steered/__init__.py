"""What the recognisers with an open vocabulary share. Each is steered toward the cards."""
