"""Numbers as a Mandarin singer reads them."""

import re

NUMBER = r"[0-9]+(?:,[0-9]{3}(?![0-9]))*(?:\.[0-9]+|:[0-9]{2}(?![0-9]))?%?"
_DIGITS = "零一二三四五六七八九"
_PLACES = ((10**8, "亿"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十"))
_MEASURES = frozenset("个只天年次人颗条张双本首杯点岁种边行朵片位句步分秒滴份件场遍周万千百亿")
# Chat slang, sung digit by digit: they sound like "I love you" and "for a lifetime".
_SLANG = frozenset(("520", "521", "1314", "5201314"))


def spelled(number: str, before: str, after: str) -> str:
    """Simplified characters for a match of `NUMBER`, given the characters on either side."""
    whole, fraction, percent = re.findall(r"([0-9,]+)([.:][0-9]+)?(%?)", number)[0]
    counted = after in _MEASURES or bool(fraction or percent) or "," in whole
    year = len(whole) == 4 and (after == "年" or (not counted and whole[:2] in ("19", "20")))
    slang = not counted and (whole in _SLANG or len(whole) > 6)
    whole = whole.replace(",", "")
    if year or slang or len(whole) > 12 or (whole[0] == "0" and not fraction):
        text = _one_by_one(whole)
    elif whole == "2" and before != "第" and (after in _MEASURES or fraction[:1] == ":"):
        text = "二" if fraction[:1] == "." else "两"
    else:
        text = re.sub("^一十", "十", _counted(int(whole))) or "零"
        text = re.sub("^二(?=[千万亿])", "两", text)
    if fraction[:1] == ":":
        minutes = int(fraction[1:])
        text += "点" + "零" * (0 < minutes < 10) + re.sub("^一十", "十", _counted(minutes))
    elif fraction:
        text += "点" + _one_by_one(fraction[1:])
    return "百分之" * bool(percent) + (
        text.replace("一百", "百") if percent and whole == "100" else text
    )


def _counted(value: int) -> str:
    for size, name in _PLACES:
        if value >= size:
            high, rest = divmod(value, size)
            return _counted(high) + name + "零" * (0 < rest < size // 10) + _counted(rest)
    return _DIGITS[value] if value else ""


def _one_by_one(digits: str) -> str:
    return "".join(_DIGITS[int(digit)] for digit in digits)
