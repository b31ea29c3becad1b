"""A room's rules, as one pure function: `sabia.room.step.step`. Time is an argument, and effects are values."""
