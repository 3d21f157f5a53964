"""Scripts of whole shows: fitting the meanings to them, and measuring the show on them."""
