"""What storyboards are made of. The names here are imported on first use, since most of them need Manim."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
