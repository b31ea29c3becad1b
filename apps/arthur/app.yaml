version: 1
name: arthur
extends: base
title: Arthur
languages: [en]
tasks: true
# What people confide in him is not for operators to read.
list_not_understood: false

roles:
  people: [owner, member]
  bots: [companion]

bots:
  arthur:
    name: Arthur
    role: companion
    run: sabia_arthur.bot:bot

settings:
  # See docs/bots/memory.md. `tick` and `idle` are seconds.
  memory: {policy: default, tick: 2, idle: 600}
  # With `ask`, profile facts are private until the person agrees to share them.
  sharing: announce

web:
  view: stage.js
  workers: [sight-worker.js]
  # The library and the weights with which the view recognises a face, in the browser.
  assets:
    - npm: "@vladmandic/face-api"
      version: 1.7.15
      integrity: sha512-WDMmK3CfNLo8jylWqMoQgf4nIst3M0fzx1dnac96wv/dvMTN4DxC/Pq1DGtduDk1lktCamQ3MIDXFnvrdHTXDw==
      files:
        - LICENSE
        - dist/face-api.esm.js
        - model/tiny_face_detector_model.bin
        - model/tiny_face_detector_model-weights_manifest.json
        - model/face_landmark_68_model.bin
        - model/face_landmark_68_model-weights_manifest.json
        - model/face_recognition_model.bin
        - model/face_recognition_model-weights_manifest.json
        - model/face_expression_model.bin
        - model/face_expression_model-weights_manifest.json
    # This is the version of TensorFlow.js that face-api bundles.
    - npm: "@tensorflow/tfjs-backend-wasm"
      version: 4.22.0
      integrity: sha512-/IYhReRIp4jg/wYW0OwbbJZG8ON87mbz0PgkiP3CdcACRSvUN0h8rvC0O3YcDtkTQtFWF/tcXq/KlVDyV49wmA==
      files: [dist/tfjs-backend-wasm.wasm, dist/tfjs-backend-wasm-simd.wasm]
