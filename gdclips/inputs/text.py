"""Users' text, kept to a length that can be shown."""


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most].rstrip() + "…"
