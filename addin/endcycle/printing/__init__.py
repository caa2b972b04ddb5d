"""The campaign on paper and on the web."""
