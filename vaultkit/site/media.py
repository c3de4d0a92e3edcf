"""Which attachments a site may hold, and how each is shown.

Anything else stays out: a canvas names hidden notes, and a web page or script would run.
"""

_EXTENSIONS = {
    "image": "avif bmp gif jpeg jpg png svg webp",
    "audio": "flac m4a mp3 ogg wav 3gp",
    "video": "mkv mov mp4 ogv webm",
    "pdf": "pdf",
    "download": "csv doc docx epub odp ods odt pptx rtf txt xls xlsx",
}
_KINDS = {ending: kind for kind, endings in _EXTENSIONS.items() for ending in endings.split()}


def media_kind(path: str) -> str | None:
    _, dot, extension = path.rpartition(".")
    return _KINDS.get(extension.lower()) if dot else None
