"""Numbers as an English singer reads them."""

import re

NUMBER = (
    r"[$£€#]?[0-9]+(?:,[0-9]{3}(?![0-9]))*(?:\.[0-9]+|:[0-9]{2}(?![0-9]))?"
    r"(?:%|(?:st|nd|rd|th|'?s)(?![a-z]))?"
)
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_LONGEST = 12


def spelled(number: str) -> list[str]:
    """The words for anything that matches `NUMBER`: `1999`, `2nd`, `80s`, `$5`, `3:15`."""
    from num2words import num2words

    sign, digits, fraction, ending = re.findall(
        r"(\D?)([0-9,]+)([.:][0-9]+)?(.*)", number.lower().replace("'", "")
    )[0]
    whole = digits.replace(",", "")
    if (
        len(whole) > _LONGEST
        or number == "911"
        or (whole[0] == "0" and len(whole) > 1 and not fraction)
    ):
        words = _one_by_one(whole)
    else:
        year = len(digits) == 4 and "1100" <= digits < "2100" and not sign and not fraction
        kind = "ordinal" if ending in ("st", "nd", "rd", "th") else "year" if year else "cardinal"
        words = num2words(int(whole), to=kind).replace(",", "").split()
    unit = [_CURRENCIES[sign] + "s" * (whole != "1")] if sign in _CURRENCIES else []
    if fraction.startswith(":") or (unit and len(fraction) == 3):
        small = int(fraction[1:])
        nothing = [] if unit else ["o'clock"]
        words += unit + (
            ["oh"] * (small < 10 and not unit) + [num2words(small)] if small else nothing
        )
    else:
        words += (["point", *_one_by_one(fraction[1:])] if fraction else []) + unit
    if ending == "s":
        words[-1] = (
            re.sub("y$", "ie", words[-1]).replace("six", "sixe", words[-1].endswith("x")) + "s"
        )
    return ["number"] * (sign == "#") + words + ["percent"] * (ending == "%")


def _one_by_one(digits: str) -> list[str]:
    names = "oh one two three four five six seven eight nine".split()
    return [names[int(digit)] for digit in digits]
