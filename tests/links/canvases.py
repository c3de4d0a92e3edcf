import json


def canvas(*cards):
    """As Obsidian saves one: tabs, and a card to a line."""
    lines = ",\n".join("\t\t" + json.dumps(card, separators=(",", ":")) for card in cards)
    return f'{{\n\t"nodes":[\n{lines}\n\t],\n\t"edges":[]\n}}'


def file_card(path, **more):
    return {"id": "a", "type": "file", "file": path, **more, "x": 0, "y": 0}


def text_card(text):
    return {"id": "b", "type": "text", "text": text}
