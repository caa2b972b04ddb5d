"""The rules of every format and expansion: pure Python that knows nothing of sheets or files."""
