"""The one way to say no."""


class Refusal(Exception):
    """A request that changes nothing. `code` is stable; `detail` is a sentence for a person."""

    def __init__(self, code: str, detail: str, *, retry_after: int | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.retry_after = retry_after


class Invalid(Refusal):
    """Input that is wrong whatever the state of the game, with the reasons by field."""

    def __init__(self, errors: dict[str, list[str]]) -> None:
        reasons = [f"{field}: {problems[0]}" for field, problems in errors.items()]
        super().__init__("invalid_request", " ".join(reasons[:3]))
        self.errors = errors
