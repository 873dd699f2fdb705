"""The review page: one static file that shows a course's clips from disk."""

from gdclips.export.review.entry import Entry
from gdclips.export.review.page import review_page

__all__ = ["Entry", "review_page"]
