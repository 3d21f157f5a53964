"""The local web page: audience, performer and class views of a show."""
