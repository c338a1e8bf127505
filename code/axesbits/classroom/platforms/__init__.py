"""The course platforms: what each exports, how it names a student's files, and what it imports."""
