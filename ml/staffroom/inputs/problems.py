"""Why an input cannot be used."""


class InputError(Exception):
    """`kind` is a row of the seed `issue_kinds`, and `details` fill that row's message."""

    def __init__(self, kind: str, *details: object, row: int | None = None) -> None:
        super().__init__(kind, *details)
        self.kind = kind
        self.details = [str(detail) for detail in details]
        self.row = row
