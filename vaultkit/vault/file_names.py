"""Names that break links or other systems, and those that sync tools give to conflicts."""

import re

_FAULTS = (
    (r"[#|^:]|%%|\[\[|\]\]", 'has "{}", which breaks links to it'),
    (r'[<>"\\?*]', 'has "{}", which Windows does not allow'),
    (r"[\x00-\x1f]", "has a control character, which Windows does not allow"),
    (r"^\s|\s(?=\.md$)", "starts or ends with a space, which links drop"),
    (r"[\s.]$", "ends with a space or a full stop, which Windows drops"),
    (
        r"^(?:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[1-9¹²³])(?= *(?:\.|$))",
        'is "{}", which Windows keeps for itself',
    ),
)
_ANY_FAULT = re.compile("|".join(f"({pattern})" for pattern, _ in _FAULTS), re.IGNORECASE)
_CONFLICT = re.compile(
    r"\.sync-conflict-\d{8}-\d{6}(?:-\w+)?| ?[(\[][^()\[\]]*\b(?:conflicted copy|case conflict)"
    r"(?:[^()\[\]]|\([^()]*\))*[)\]]| \(conflict \d{4}-[^()]*\)",
    re.IGNORECASE,
)


def name_fault(name: str) -> str | None:
    """What is wrong with the name of one file or folder, to follow "the name"."""
    match = _ANY_FAULT.search(name)
    return _FAULTS[(match.lastindex or 0) - 1][1].format(match[0]) if match else None


def conflict_original(name: str) -> str | None:
    """The name of the file that this one is a sync tool's copy of."""
    original = _CONFLICT.sub("", name) if "onflict" in name else name
    return original if original != name else None
