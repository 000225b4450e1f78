"""Finding the boards on a page that no layout describes. The rest of `page/` knows only the result, a `Found`."""
