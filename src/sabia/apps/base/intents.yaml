greet: {act: greet}
thank: {act: thank}
bye: {act: bye}
cancel: {act: cancel, follow_up: true}
