"""The review page: one static file that shows a course's clips from disk."""

from gdclips.course.review.entry import Entry
from gdclips.course.review.page import review_page

__all__ = ["Entry", "review_page"]
