"""Which miRNA or disease a name means."""
