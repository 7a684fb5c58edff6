package postgres

import (
	"crypto/sha3"

	"github.com/jackc/pgx/v5/pgtype"
)

// sketchBits is the width of the column, and a power of two.
const sketchBits = 1024

// flips has a fixed random bit for each dimension in each round. Stored sketches depend on it.
var flips = sha3.SumSHAKE128([]byte("fabric sketch"), 3*sketchBits/8)

// sketch returns the signs of a vector after a fixed random rotation, so that the share of bits in which two differ
// estimates their angle. A vector's own signs would do that for some models only, and not for sparse vectors.
func sketch(vector []float32) pgtype.Bits {
	var v [sketchBits]float32
	for i, x := range vector {
		v[i%sketchBits] += x
	}
	for round := range len(flips) * 8 / sketchBits {
		for i := range v {
			if flips[(round*sketchBits+i)/8]>>(i%8)&1 == 1 {
				v[i] = -v[i]
			}
		}
		// The Walsh-Hadamard transform.
		for width := 1; width < sketchBits; width *= 2 {
			for i := range v {
				if i&width == 0 {
					v[i], v[i+width] = v[i]+v[i+width], v[i]-v[i+width]
				}
			}
		}
	}
	bits := pgtype.Bits{Bytes: make([]byte, sketchBits/8), Len: sketchBits, Valid: true}
	for i, x := range v {
		if x > 0 {
			bits.Bytes[i/8] |= 1 << (i % 8)
		}
	}
	return bits
}
