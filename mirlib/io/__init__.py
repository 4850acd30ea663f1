"""Files in and out: bytes become cells, columns, and then a network."""
