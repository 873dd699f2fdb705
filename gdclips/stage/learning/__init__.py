"""Views of any model on its examples: classes, chances, boundaries, and what is read off them."""
