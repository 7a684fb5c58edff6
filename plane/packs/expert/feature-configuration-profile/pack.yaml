name: feature-configuration-profile
summary: Switch a feature on or off in a Unity asset, and release that to the game's configuration service.
