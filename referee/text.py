"""From a text file's bytes to its text."""

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A score sheet has too few words to choose among all that chardet knows.
_OLDER = ("cp1252", "mac-roman", "cp1250", "cp850", "cp1251", "cp1253", "cp932", "cp949", "gb18030")
# Excel on Windows writes most of the older files, so its encoding wins a close call.
_WEIGHT: dict[str | None, float] = {"Windows-1252": 1.1}


def decode_text(data: bytes) -> tuple[str, str | None]:
    """The text and its encoding, which is `None` if the bytes are not text."""
    import chardet  # slow to import

    ranked = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=UNICODE + _OLDER, max_bytes=len(data) + 1
    )
    name = max(ranked, key=lambda c: c["confidence"] * _WEIGHT.get(c["encoding"], 1))["encoding"]
    return data.decode(name or "utf-8", "replace").lstrip("\ufeff").rstrip("\x1a"), name
