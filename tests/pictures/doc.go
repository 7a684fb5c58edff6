// Package pictures follows a recording's frames from a real editor to their shredding, with a real plane.
package pictures
