"""From the notebooks that were handed in to a gradebook. docs/grading.md describes each step."""
