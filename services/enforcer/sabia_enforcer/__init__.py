"""The enforcer: gets the facts, applies the norms, commits, hands out grants and fires deadlines."""
