"""A PDF as one line of text per page, so that `manual.pdf:3` cites page 3."""

import io
import logging
from zlib import crc32

from snapindex.languages.text import Unreadable
from snapindex.model.facts import DOC_LIMIT, Facts, Symbol

PAGE_LIMIT = 2000


def page_lines(content: bytes) -> str:
    try:
        import pypdf
    except ImportError:
        raise Unreadable("reading PDFs needs the extra `pdf`") from None
    # It logs each flaw that it mends, and few PDFs have none.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        reader = pypdf.PdfReader(io.BytesIO(content))
        too_long = len(reader.pages) > PAGE_LIMIT
        pages = [] if too_long else [" ".join(page.extract_text().split()) for page in reader.pages]
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise Unreadable("locked PDF") from None
    except Exception as error:  # Damage surfaces as errors of every kind.
        raise Unreadable(f"damaged PDF ({type(error).__name__})") from error
    if too_long:
        raise Unreadable(f"PDF of more than {PAGE_LIMIT} pages")
    if not any(pages):
        raise Unreadable("PDF without text, such as a scan")
    return "".join(f"{page}\n" for page in pages).encode(errors="replace").decode()


def extract(source: bytes, language: str) -> Facts:
    pages = [
        Symbol("section", f"Page {number}", number, number, number, "page", "", text[:DOC_LIMIT], crc32(text.encode()))
        for number, text in enumerate(source.decode().split("\n"), 1)
        if text
    ]
    return Facts(pages)
