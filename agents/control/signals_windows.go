package control

import "os"

// Signals should end control as Ctrl-C does.
var Signals = []os.Signal{os.Interrupt}
