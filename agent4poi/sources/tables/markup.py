"""Text as it was typed, from text as a web page carried it."""

import html.entities
import re
from unicodedata import normalize

# With its semicolon only: `html.unescape` alone would find one in `?a=1&copy=2`.
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_BREAK = re.compile(r"(?i)(?:</?(?:br|p|div|li|ul|ol) ?/?>\s*)+")
_STYLE = re.compile(r"(?i)</?(?:b|i|u|em|strong|span|a)>|<(?:a href|span class)=[^<>]{0,500}>")


def unescaped(text: str) -> str:
    for _ in range(2):  # a page that is saved from a page has `&amp;amp;`
        if "&" not in text:
            break
        text = _ENTITY.sub(lambda entity: _character(entity[0]), text)
    return text


def plain_name(text: str) -> str:
    """The same whether it was typed, or copied from a page or a Mac's file name."""
    text = unescaped(text) if "&" in text else text
    return text if text.isascii() else normalize("NFC", text).replace("\xa0", " ")


def plain_text(text: str) -> str:
    """Without the tags that only lay it out. Any other stays as text."""
    text = unescaped(text) if "&" in text else text
    return _BREAK.sub("\n", _STYLE.sub("", text)).strip() if "<" in text else text


def _character(entity: str) -> str:
    is_known = entity[1] == "#" or entity[1:] in html.entities.html5
    return html.unescape(entity).replace("\xa0", " ") if is_known else entity
