"""The readers. Each turns a look at a page into boards, and touches nothing. `base.py` has their protocol."""
