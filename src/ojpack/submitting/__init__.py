"""Getting a submission to the judge, through the user's own browser."""
