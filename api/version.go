package api

// Version is Fabric's release. It is also the build of each built-in provider.
const Version = "0.1.0"
