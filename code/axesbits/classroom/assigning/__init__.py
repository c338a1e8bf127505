"""From a roster to a folder of personal notebooks. docs/assignments.md describes the files."""
