"""Frames and sound to video files. It needs PyAV, but not Manim."""
