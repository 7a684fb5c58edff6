// Package control tests live control as a person meets it: the built programs, a real plane and a real screen.
package control
