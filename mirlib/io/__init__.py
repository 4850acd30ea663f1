"""Reading and writing: bytes become cells, columns get roles, roles make links."""
