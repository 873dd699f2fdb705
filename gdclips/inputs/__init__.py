"""What users type and the files they bring, turned into checked values. Nothing here imports Manim."""
