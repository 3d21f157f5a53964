"""Scripts of any card at any number: fitting its meanings to them, and measuring it on them."""
