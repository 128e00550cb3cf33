class Problem(Exception):
    """Its message is shown to whoever asked."""

    status = 400


class NotSignedIn(Problem):
    status = 401


class Missing(Problem):
    status = 404


class Conflict(Problem):
    status = 409
