"""What lessons are made of. `theme` and `layout` work without Manim."""
