"""From a request to finished files."""
