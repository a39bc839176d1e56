"""The judge: it is handed a file, runs it as a real judge would, and gives verdicts."""
