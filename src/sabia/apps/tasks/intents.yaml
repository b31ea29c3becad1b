# What people say about a task that is under way, whatever the task. An app may add examples of its own to each.
agree: {act: acknowledge, follow_up: true}
disagree: {act: acknowledge, follow_up: true, like: edit}
correct: {act: acknowledge, follow_up: true, like: edit}
edit: {act: acknowledge, follow_up: true}
hold: {act: acknowledge, follow_up: true}
resume: {act: acknowledge, follow_up: true}
cancel: {act: cancel, follow_up: true}
