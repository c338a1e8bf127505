"""From a pile of submissions to a gradebook. docs/assignments.md describes each step."""
