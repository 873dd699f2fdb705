"""`edit`: a page that changes a course's files, and shows its clips as they would be built."""
