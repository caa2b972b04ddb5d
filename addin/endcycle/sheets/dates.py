"""Dates that were typed as text. This is apart from the other kinds because dateutil is slow to import."""

import re
from datetime import date, datetime

from dateutil import parser

from endcycle.rules.calendar import spelt
from endcycle.sheets.kinds import Unreadable

_REMEDY = "Type the year, month and day, such as 2027-03-04."


def read_date(text: str) -> date:
    year_first = bool(re.match(r"[0-9]{4}", text))
    # Wherever dates are written with dots, the day comes first.
    orders = (False,) if year_first else (True,) if re.match(r"[0-9]+\. ?[0-9]+\.", text) else (True, False)
    try:
        readings = [
            {
                parser.parse(text[:80], default=default, dayfirst=day_first, ignoretz=True).date()
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
            }
            for day_first in orders
        ]
    except (ValueError, OverflowError):
        raise Unreadable(f"{text} is not a date.", _REMEDY) from None
    if len(readings[0]) > 1:
        raise Unreadable(f"{text} is not a whole date.", _REMEDY)
    days = sorted(set().union(*readings))
    if len(days) > 1:
        raise Unreadable(f"{text} could be {spelt(days[0])} or {spelt(days[1])}.", _REMEDY)
    return days[0]
