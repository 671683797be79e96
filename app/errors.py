"""What stops a command from starting."""


class SetupError(Exception):
    """Something that the operator must mend, said in one line."""
