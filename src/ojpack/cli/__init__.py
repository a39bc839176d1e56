"""The command line: the only part of ojpack that prints."""
