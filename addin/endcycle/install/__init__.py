"""Putting End Cycle into Excel and LibreOffice, taking it out again, and checking that it works there."""
