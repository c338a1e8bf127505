"""The pages as live notebooks, for Binder and `make lab`. This needs no Sphinx."""
