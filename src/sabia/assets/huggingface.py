"""Model files from the Hugging Face Hub."""

from __future__ import annotations

from pathlib import Path

from sabia.assets.cache import cache_dir, cached
from sabia.assets.progress import cause
from sabia.errors import SabiaError


def hub_file(repo: str, filename: str) -> Path:
    """One file of a model, such as `hub_file("Xenova/all-MiniLM-L6-v2", "tokenizer.json")`."""
    folder = f"huggingface/{repo}"

    def make(path: Path) -> None:
        from huggingface_hub import hf_hub_download

        try:
            fetched = hf_hub_download(repo, filename, local_dir=path.with_name(f"{path.name}.download"))
        except Exception as error:
            raise SabiaError(
                f"Cannot fetch {filename} of {repo} from Hugging Face: {cause(error)}\n"
                f"Install it with: hf download {repo} {filename} --local-dir {cache_dir() / folder}"
            ) from None
        Path(fetched).rename(path)

    return cached(f"{folder}/{filename}", make)
