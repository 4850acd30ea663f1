"""Hide known links, and measure how high a method ranks them."""
