"""What went wrong in a run that someone else made, as far as its log can show."""
