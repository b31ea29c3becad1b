"""The parser service: topics, numbers, amounts, periods, dates and the dependency tree of a message."""
