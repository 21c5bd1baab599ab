"""The parts of `time` that differ from Linux's: sleeping, the local zone, and glibc's formats."""

import operator
import os
import re
import time
from typing import Any

import _cloche_host as host

from . import scheduler

_HALF_YEAR = 183 * 24 * 3600

_musl_strftime = time.strftime
_DIRECTIVE = re.compile(r"%([-_0^#+]*)(\d{0,4})[EO]?(.?)", re.DOTALL)
_IS_PLAIN = re.compile(r"(?:[^%]|%[%AaBbcDdeFGgHhIjMmnpRrSTtUuVWwXxy]|%Y)*+").fullmatch
_NUMERIC = "CdegGHIjklmMsSuUVwWyY"
_TEXTUAL = "%aAbBcDFhnpPrRtTxXzZ"

_zone = ""


def sleep(seconds: float, /) -> None:
    """Suspends execution for the given number of seconds."""
    if not isinstance(seconds, float):
        seconds = operator.index(seconds)
    if not seconds >= 0:
        raise ValueError("sleep length must be non-negative")
    if not scheduler.is_busy():
        return host.sleep(float(seconds))
    deadline = time.monotonic() + seconds
    scheduler.wait(deadline)
    while time.monotonic() < deadline:
        scheduler.wait(deadline)


def tzset() -> None:
    """Makes the local zone the one that the variable TZ names."""
    use_zone(os.environ.get("TZ", ""))


def use_zone(variable: str) -> None:
    global _zone
    if variable == _zone:
        return
    _zone = variable
    host.set_zone(os.fsencode(variable))
    seasons = [time.localtime(time.time() + shift) for shift in (0, _HALF_YEAR)]
    winter, summer = sorted(seasons, key=lambda season: season.tm_gmtoff)
    time.__dict__.update(
        timezone=-winter.tm_gmtoff,
        altzone=-summer.tm_gmtoff,
        daylight=int(winter.tm_gmtoff != summer.tm_gmtoff),
        tzname=(winter.tm_zone, summer.tm_zone),
    )


def strftime(format: str, fields: Any = None, /) -> str:
    """Converts a time tuple, by default the present one, to text."""
    fields = time.localtime() if fields is None else fields
    if not isinstance(format, str) or _IS_PLAIN(format):
        return _musl_strftime(format, fields)
    # musl gives nothing at all for a format with one directive that it does not know.
    return _DIRECTIVE.sub(lambda directive: _expand(directive, fields), format)


def _expand(directive: re.Match[str], fields: Any) -> str:
    flags, width, letter = directive.groups()
    if not letter or letter not in _NUMERIC + _TEXTUAL:
        return directive[0]
    text = _text_of(letter, fields)
    padding = next((flag for flag in reversed(flags) if flag in "-_0"), "")
    if letter in _NUMERIC:
        digits = str(int(text))
        filler = " " if padding == "_" or (not padding and letter in "ekl") else "0"
        usual = len(digits) if letter in "GY" else len(text)
        return digits if padding == "-" else digits.rjust(max(usual, int(width or 0)), filler)
    if letter == "P" or ("#" in flags and letter in "pZ"):
        text = text.lower()
    elif "^" in flags or ("#" in flags and letter in "aAbBh"):
        text = text.upper()
    return text.rjust(int(width or 0), "0" if padding == "0" else " ")


def _text_of(letter: str, fields: Any) -> str:
    match letter:
        case "s":
            return str(int(time.mktime(fields)))
        case "Z":
            is_daylight = fields[8]
            named = "" if is_daylight < 0 else time.tzname[min(is_daylight, 1)]
            return getattr(fields, "tm_zone", None) or named
        case _:
            return _musl_strftime("%" + {"k": "H", "l": "I", "P": "p"}.get(letter, letter), fields)


def install() -> None:
    time.__dict__.update(sleep=sleep, strftime=strftime, tzset=tzset)
