"""What lessons are made of. `theme`, `numbers`, `words` and `facts` work without Manim."""
