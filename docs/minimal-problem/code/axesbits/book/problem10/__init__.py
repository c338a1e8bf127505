"""What `exercises/problem-10.md` shows."""
