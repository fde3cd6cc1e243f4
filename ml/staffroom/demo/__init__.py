"""A simulated school whose true teacher effects are known."""
