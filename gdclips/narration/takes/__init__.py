"""`--audio FILE`: finds a script's sentences in one continuous recording, and cuts them out."""
