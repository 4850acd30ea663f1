"""Reading and writing: a file becomes cells, then a table, then links or hits."""
