"""The built-in lessons. Each folder has an experiment without Manim, a storyboard and its words."""
