"""What the films that are not yet made of figures are drawn with. Each module goes with the last film that uses it."""
