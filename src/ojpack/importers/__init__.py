"""One small parser per format of statement, each returning the same record."""
