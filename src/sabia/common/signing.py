"""The secrets that sign webhooks."""

import base64


def signing_key(secret: str) -> bytes:
    """The key that a secret stands for. Raises `ValueError` if there is none."""
    try:
        # Base64 may come without its padding, and padding that is not needed is ignored.
        key = base64.b64decode(secret.removeprefix("whsec_") + "==") if secret.startswith("whsec_") else secret.encode()
    except ValueError:
        raise ValueError("the secret starts with whsec_, so the rest must be base64") from None
    if not key:
        raise ValueError("the secret is empty")
    return key
