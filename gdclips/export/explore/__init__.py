"""A page on which a student drags α and the start, through runs that were all computed beforehand."""
