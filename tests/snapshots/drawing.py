"""A message or a form as lines of text."""

from tests.wire import Message
from tests.wire.contract import Json, walk

STYLES = {1: "primary", 2: "secondary", 3: "success", 4: "danger", 5: "link"}


def message_lines(message: Message) -> list[str]:
    lines = _part("content", message.body.get("content"))
    for embed in message.embeds:
        lines += _part("colour", "color" in embed and f"#{embed['color']:06x}")
        lines += _part("title", embed.get("title"))
        lines += _part("", embed.get("description"))
        for field in embed.get("fields", []):
            lines += _part("field", f"{field['name']}\n{field['value']}")
        lines += _part("footer", embed.get("footer", {}).get("text"))
    for row in message.body.get("components") or []:
        lines.append(" ".join(map(_control, row["components"])))
    return lines + [f"file: {name}" for name in message.files]


def form_lines(form: Json) -> list[str]:
    lines = [f"title: {form['title']}", f"id: {form['custom_id']}"]
    shown = (
        "content",
        "label",
        "description",
        "placeholder",
        "value",
        "required",
        "min_length",
        "max_length",
    )
    for component in walk(form["components"]):
        lines += [f"{key}: {component[key]}" for key in shown if component.get(key) is not None]
    return lines


def _part(name: str, text: str | None) -> list[str]:
    prefix = f"{name}: " if name else "| "
    return [(prefix + line).rstrip() for line in text.split("\n")] if text else []


def _control(control: Json) -> str:
    label = (control.get("emoji") or {}).get("name"), control.get("label")
    kind = STYLES[control["style"]] if control["type"] == 2 else "menu"
    facts = kind, control.get("custom_id"), control.get("disabled") and "disabled"
    return f"[{' '.join(filter(None, label))}]({' '.join(filter(None, facts))})"
