"""HTML in which text is escaped unless it is already markup."""

from html import escape


class Markup(str):
    """Safe to put in the page as it is."""


def joined(*children: str | None) -> Markup:
    return Markup("".join(each if isinstance(each, Markup) else escape(each) for each in children if each))


def tag(selector: str, /, *children: str | None, **attributes: object) -> Markup:
    """`tag("p.note", "Hi", data_id=3)`. An attribute that is None is left out."""
    name, *classes = selector.split(".")
    given = {"class": " ".join(classes) or None} | attributes
    opening = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in given.items() if value is not None
    )
    closing = "" if name == "img" else f"</{name}>"
    return Markup(f"<{name}{opening}>{joined(*children)}{closing}")
