# A profile is a draft to adapt. The planner does not see it until it is enabled.
format: fabric-definition/1
name: feature-configuration-profile
version: 1
summary: Switch a feature on or off in a Unity asset, and release that to the game's configuration service.
planning: deterministic
flow: linear

inputs:
  feature: {type: string, summary: "The serialised field of the switch, as in winterEvent."}
  enabled: {type: boolean, summary: Whether the feature is to be on.}
  asset: {type: string, default: Assets/Config/Features.asset, summary: The ScriptableObject that has the switches.}
  game: {type: path, default: "game:.", summary: The folder that holds Assets. No editor may have it open.}

stages:
  - name: switch
    uses: unity.field.set
    with: {project: "${inputs.game}", asset: "${inputs.asset}", field: "${inputs.feature}", type: boolean, value: "${inputs.enabled}"}
    rollback: {uses: unity.rollback, with: {project: "${inputs.game}", was: "${switch.outputs.was}"}}
  - name: sign_off
    approval: May this setting reach players?
  - name: release
    summary: Send the setting to the game's configuration service. Fabric has no handler for this.
  - name: announce
    notify: A feature's setting has been released.
