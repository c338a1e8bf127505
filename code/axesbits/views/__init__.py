"""What a reader sees: `pictures` drawn by matplotlib, and `explorers` with sliders."""
