"""The readers, each of which turns a look at a page into boards without changing the page. See `base.py`."""
