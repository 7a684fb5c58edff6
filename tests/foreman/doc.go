// Package foreman tests the Foreman through fabric-code's hooks and a real plane, with stand-ins for the assessor.
package foreman
