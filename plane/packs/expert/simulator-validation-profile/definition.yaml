# A profile is a draft to adapt. The planner does not see it until it is enabled.
format: fabric-definition/1
name: simulator-validation-profile
version: 1
summary: Test and build a Unity game, and play a scenario of it in a simulator.
planning: deterministic
flow: linear

inputs:
  scenario: {type: string, summary: What is to be played in the simulator.}
  game: {type: path, default: "game:.", summary: The folder that holds Assets.}
  build: {type: string, default: player, summary: The build's name in the workstation's settings.}

stages:
  - name: tests
    uses: unity-editor.tests.run
    with: {project: "${inputs.game}", mode: play}
  - name: build
    uses: unity-editor.build.run
    hold: true
    with: {project: "${inputs.game}", build: "${inputs.build}"}
  - name: launch
    summary: Install the build in the simulator, and start it. Fabric has no handler for this.
  - name: play
    summary: Play the scenario, and keep its screenshots and its log. Fabric has no handler for this.
  - name: verdict
    approval: Did the scenario play as its ticket says?
