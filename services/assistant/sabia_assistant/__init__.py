"""The assistant: appointments, messages and groups between people who each talk to it in private."""
