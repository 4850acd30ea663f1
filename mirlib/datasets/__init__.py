"""The built-in networks: downloaded, or made up."""
