app.description: A debate in four speeches. Only the person who has the floor may speak.
suggestions: Moderator, start the debate
floor: "@{name}, you have the floor for the {speech} speech."
no_speaker: I need a person with the role `{role}`. The chair gives out the roles.
time_is_up: Time is up.
closed: The debate is over, and anyone may speak.
only_chair: Only the chair can start the debate.
