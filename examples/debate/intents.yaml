start: {act: request}
