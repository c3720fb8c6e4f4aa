"""Why an action was not done, in words for the person who asked. Each door formats these once."""


class Refused(Exception):
    pass


class NotFound(Refused):
    """Also the answer to an outsider, who must not learn that the thing exists."""


class Forbidden(Refused):
    pass
