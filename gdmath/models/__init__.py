"""Models, their losses, and the costs that they have on examples."""
