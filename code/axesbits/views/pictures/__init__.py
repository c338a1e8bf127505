"""The book's figures, a module per page. Each function takes computed results and returns a `Picture`."""
