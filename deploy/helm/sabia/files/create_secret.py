"""Creates the Secret named by the first argument, with random values, unless it exists."""

import secrets
import ssl
import sys
from os import environ
from pathlib import Path

import httpx

ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")
KEYS = ("jwt-secret", "grpc-token", "redis-password", "nats-password")

name = sys.argv[1]
url = httpx.URL(
    scheme="https",
    host=environ["KUBERNETES_SERVICE_HOST"],
    port=int(environ["KUBERNETES_SERVICE_PORT"]),
    path=f"/api/v1/namespaces/{(ACCOUNT / 'namespace').read_text()}/secrets",
)
answer = httpx.post(
    url,
    json={"metadata": {"name": name}, "stringData": {key: secrets.token_hex(32) for key in KEYS}},
    headers={"Authorization": f"Bearer {(ACCOUNT / 'token').read_text()}"},
    verify=ssl.create_default_context(cafile=ACCOUNT / "ca.crt"),
    timeout=30,
)
if answer.status_code == httpx.codes.CONFLICT:
    print(f"The Secret {name} exists, and is kept.")
elif answer.is_success:
    print(f"Created the Secret {name}.")
else:
    sys.exit(f"Cannot create the Secret {name}: {answer.status_code} {answer.text}")
