"""What a biologist asks of a network."""
