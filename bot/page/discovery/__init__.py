"""Finds the boards on a page that no layout describes. The rest of `page/` uses only the result, a `Found`."""
