class Refusal(Exception):
    """A request that the clinic turns down. The message is shown to whoever made it."""

    def __init__(self, message: str, status: int = 409) -> None:
        super().__init__(message)
        self.status = status
