"""Creates Secrets with random values, unless they exist. The argument is a JSON object of their keys, by name."""

import json
import secrets
import ssl
import sys
from os import environ
from pathlib import Path

import httpx

ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")

url = httpx.URL(
    scheme="https",
    host=environ["KUBERNETES_SERVICE_HOST"],
    port=int(environ["KUBERNETES_SERVICE_PORT"]),
    path=f"/api/v1/namespaces/{(ACCOUNT / 'namespace').read_text()}/secrets",
)
for name, keys in json.loads(sys.argv[1]).items():
    answer = httpx.post(
        url,
        json={"metadata": {"name": name}, "stringData": {key: secrets.token_hex(32) for key in keys}},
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
