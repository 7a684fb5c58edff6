name: simulator-validation-profile
summary: Test and build a Unity game, and play a scenario of it in a simulator.
