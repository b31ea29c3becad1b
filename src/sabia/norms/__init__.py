"""The norm language: who may, must and must not speak. `docs/norms.md` is its reference."""
