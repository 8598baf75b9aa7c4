"""The one exception that users see."""


class SnapindexError(Exception):
    """A failure with a stable code, and a message that names the cause and the way out."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
