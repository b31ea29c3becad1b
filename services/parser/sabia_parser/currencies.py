"""Currency signs and codes, which all languages share, and the names that Unicode's CLDR gives each language."""

from contextlib import suppress

from babel import Locale, UnknownLocaleError
from babel.numbers import get_currency_name

SIGNS = {
    "r$|brl|rs$": "BRL",
    "$|us$|u$|u$s|usd": "USD",
    "€|eur": "EUR",
    "£|gbp": "GBP",
    "¥|jpy": "JPY",
    "c$|ca$|cad": "CAD",
    "au$|aud": "AUD",
    "nz$|nzd": "NZD",
    "hk$|hkd": "HKD",
    "mx$|mex$|mxn": "MXN",
    "ar$|ars": "ARS",
    "chf": "CHF",
    "cn¥|元|cny|rmb": "CNY",
    "₹|inr": "INR",
    "₩": "KRW",
    "₽": "RUB",
    "₺": "TRY",
    "₪": "ILS",
    "₴": "UAH",
    "₦": "NGN",
    "₱": "PHP",
    "₫": "VND",
    "฿": "THB",
    "₲": "PYG",
    "₡": "CRC",
    "₾": "GEL",
    "₸": "KZT",
    "₭": "LAK",
    "₿|btc": "XBT",
}


def iso_codes() -> frozenset[str]:
    return frozenset(str(code).lower() for code in Locale("en").currencies)


def cldr_names(language: str) -> dict[str, str]:
    """Full names such as "Swiss francs", in the singular and the plural."""
    names: dict[str, str] = {}
    with suppress(UnknownLocaleError, ValueError):
        locale = Locale(language)
        for code in map(str, locale.currencies):
            for count in (None, 1, 2):
                name = get_currency_name(code, count, locale)
                if name != code and "(" not in name:
                    names[name] = code
    return names
