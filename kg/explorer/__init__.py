"""The explorer: one page that works offline."""

from kg.explorer.assets import SCRIPTS, stylesheet
from kg.explorer.page import library_page, render_page

__all__ = ["SCRIPTS", "library_page", "render_page", "stylesheet"]
