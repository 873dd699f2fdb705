"""The runs that lessons show, with whatever the user left out chosen to suit."""
