name: unity-profile
summary: Import a picture into a Unity project as a sprite, and check that no reference has broken.
