"""What is said of a run: findings, and the words that they choose. Nothing here imports Manim."""
