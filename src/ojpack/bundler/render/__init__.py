"""From linked code to the text of a submission."""
