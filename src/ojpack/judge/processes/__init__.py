"""Running a program under limits, measuring it, and ending its whole tree."""
