"""String algorithms, for text, bytes and lists alike."""
