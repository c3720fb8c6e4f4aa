"""Signs, codes and words that make a number money."""

from dataclasses import dataclass
from decimal import Decimal

from prose.scanner import cldr
from prose.scanner.tokens import Token, words


def _table(rows: dict[str, str]) -> dict[str, tuple[str, ...]]:
    return {name: tuple(codes.split()) for names, codes in rows.items() for name in names.split()}


DOLLARS = "USD CAD AUD NZD SGD HKD"
PESOS = "MXN COP ARS CLP"
RUPEES = "INR PKR LKR NPR"
RIYALS = "SAR QAR OMR"
DINARS = "KWD BHD JOD IQD TND DZD"
CROWNS = "SEK NOK DKK ISK"

# On either side of the number. CLDR gives each sign a home, but not which home is likeliest.
SIGNS = _table(
    {"$": f"{DOLLARS} {PESOS} TWD", "€": "EUR", "£": "GBP EGP", "¥": "JPY CNY", "₹": "INR", "₩": "KRW"}
    | {"₦": "NGN", "₱": "PHP", "₺": "TRY", "₽": "RUB", "₴": "UAH", "₪": "ILS", "₫": "VND", "฿": "THB"}
    | {"₵": "GHS", "₡": "CRC", "₾": "GEL", "₭": "LAK", "₸": "KZT", "৳": "BDT", "₿": "XBT"}
    | {"dh dhs": "AED MAD", "rs": RUPEES, "ksh kshs": "KES", "tsh": "TZS", "ush": "UGX", "rp": "IDR"}
    | {"kr": CROWNS, "zł": "PLN", "kč": "CZK", "rmb": "CNY", "sfr": "CHF", "tl": "TRY", "btc": "XBT"}
)
# Before the number, and only in this case: each is also a letter, a word or an abbreviation.
INITIALS = _table(
    {"R": "ZAR", "N": "NGN", "RM": "MYR", "SR": "SAR", "QR": "QAR", "KD": "KWD", "BD": "BHD", "RO": "OMR"}
    | {"JD": "JOD", "LE": "EGP", "Fr": "CHF", "Tk": "BDT", "Sh": "KES TZS UGX"}
)
# Letters joined to the front of a sign, as in HK$.
HOMES = _table(
    {"us": "USD", "a au": "AUD", "c ca can cdn": "CAD", "s sg": "SGD", "hk": "HKD", "nz": "NZD", "r": "BRL"}
    | {"nt": "TWD", "mx mex": "MXN", "ar": "ARS", "col": "COP", "j": "JMD", "n": "NAD", "e": "EGP"}
    | {"gh": "GHS", "cn": "CNY", "jp": "JPY"}
)
# After the number.
NAMES = _table(
    {"dollar dollars bucks dólar dólares dollari dolar dolarów долларов دولار دولارا دولارات": DOLLARS}
    | {"euro euros евро يورو avro": "EUR", "pound pounds quid sterling pfund libras sterline": "GBP EGP"}
    | {"dirham dirhams درهم درهما دراهم": "AED MAD", "riyal riyals rial rials ريال ريالا ريالات ریال": RIYALS}
    | {"dinar dinars دينار دينارا دنانير": DINARS, "جنيه جنيها جنيهات": "EGP GBP", "rupee rupees": RUPEES}
    | {"shilling shillings": "KES TZS UGX", "peso pesos": f"{PESOS} PHP", "yen 円": "JPY", "rand": "ZAR"}
    | {"yuan renminbi 元": "CNY", "franc francs franken franchi": "CHF XOF XAF", "naira": "NGN"}
    | {"krona kronor krone kroner kronen": CROWNS, "zloty zlotys złoty złote złotych": "PLN"}
    | {"lira liras": "TRY", "reais": "BRL", "ringgit": "MYR", "rupiah": "IDR", "baht": "THB", "lei": "RON"}
    | {"rouble roubles ruble rubles руб рублей рубля": "RUB", "shekel shekels": "ILS", "cedi cedis": "GHS"}
    | {"forint forints": "HUF", "taka": "BDT", "dong": "VND", "cdn": "CAD", "soles": "PEN"}
)
ARABIC_INITIALS = {
    ("د", "إ"): "AED",
    ("ر", "س"): "SAR",
    ("ر", "ق"): "QAR",
    ("د", "ك"): "KWD",
    ("ج", "م"): "EGP",
}
HUNDREDTHS = _table(
    {"p pence penny": "GBP", "¢ c cent cents ct centimes céntimos": f"{DOLLARS} EUR", "fils": "AED"}
)
LOWER_CASE_CODES = words(
    "usd eur gbp aed sar inr cad aud nzd sgd hkd chf jpy cny sek nok dkk pln zar qar mxn"
)
CODES_THAT_ARE_WORDS = words("ALL TOP CUP SOS MOP BOB SDG")
THREE_DECIMALS = words("KWD BHD OMR JOD TND LYD")
LONGEST_NAME = 4  # "United Arab Emirates dirham"


@dataclass(frozen=True)
class Currency:
    codes: tuple[str, ...]
    last: Token
    worth: Decimal = Decimal(1)


def currency_before(token: Token) -> Currency | None:
    """The currency that starts at `token`, if it is one that may stand before a number."""
    currency = _either_side(token)
    if currency is None and token.text in INITIALS and (len(token.text) > 1 or _is_sum(token)):
        currency = Currency(INITIALS[token.text], token)
    if currency and currency.last.is_word and currency.last.next.key == "." and not _is_code(token):
        return Currency(currency.codes, currency.last.next)  # Rs. 500
    return currency


def currency_after(token: Token) -> Currency | None:
    """The currency that starts at `token`, if it is one that may follow a number."""
    if currency := _either_side(token) or _full_name(token):
        return currency
    if token.key in NAMES:
        return Currency(NAMES[token.key], token)
    if token.key == "won" and (token.previous.is_word or "," in token.previous.text):
        return Currency(("KRW",), token)
    if token.key in HUNDREDTHS and (len(token.text) > 1 or _is_small_change(token)):
        return Currency(HUNDREDTHS[token.key], token, Decimal("0.01"))
    return None


def _either_side(token: Token) -> Currency | None:
    sign = token.next
    if sign.glued and sign.key in SIGNS and not sign.is_word:
        if token.key in HOMES:
            return Currency(HOMES[token.key], sign)
        if _is_code(token):
            return Currency((token.text.upper(),), sign)
    if token.key in SIGNS:
        return Currency(SIGNS[token.key], token)
    if _is_code(token):
        return Currency((token.text.upper(),), token)
    if sign.key == "." and (code := ARABIC_INITIALS.get((token.key, sign.next.key))):
        return Currency((code,), sign.next)
    return None


def _is_code(token: Token) -> bool:
    if token.text in CODES_THAT_ARE_WORDS:
        return "," in token.next.text and token.next.is_digits
    return token.key in LOWER_CASE_CODES or token.text in cldr.currency_codes()


def _full_name(token: Token) -> Currency | None:
    name: tuple[str, ...] = (token.key,)
    for last in token.ahead(LONGEST_NAME - 1):
        name = (*name, last.key)
        if code := cldr.currency_names().get(name):
            return Currency((code,), last)
    return None


def _is_sum(letter: Token) -> bool:
    """R95 and N45m are money, while R2 is a round and N95 a mask."""
    digits = letter.next
    if not digits.is_digits or (letter.glued and letter.previous.key in ("&", "/")):
        return False
    if not digits.text.isdigit() or digits.next.key in ("k", "m", "bn", "million", "billion"):
        return True
    if letter.text == "N":
        return len(digits.text) > 2
    return len(digits.text) > 1 or digits.next.is_digits


def _is_small_change(letter: Token) -> bool:
    """9p and 50c, but not 1080p or 30C."""
    whole_part = letter.previous.text.split(".")[0]
    return letter.glued and not letter.is_capitalised and len(whole_part) <= 2
