name: Stagehand
main: Stagehand
version: "1"
api: ["1.0.14"]
commands:
  stage:
    description: Set the scene.
