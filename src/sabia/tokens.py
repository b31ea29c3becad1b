"""Signs the tokens that a hub with a shared secret accepts."""

import time
from typing import Any

import jwt

ALGORITHM = "HS256"


def sign(secret: str, subject: str, name: str, seconds: float, **claims: Any) -> str:
    """Claims that are None are left out."""
    now = int(time.time())
    given = {claim: value for claim, value in claims.items() if value is not None}
    return jwt.encode({"sub": subject, "name": name, "iat": now, "exp": now + int(seconds), **given}, secret, ALGORITHM)
