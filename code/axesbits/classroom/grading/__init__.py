"""From a handed_in of submissions to a gradebook. docs/assignments.md describes each step."""
