"""An evening's review: its account, and that as text, as JSON and as a page."""
