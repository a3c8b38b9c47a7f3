"""The nodes that draw or take input."""
