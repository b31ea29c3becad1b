human: {act: request, general: true}
