package postgres

import (
	"crypto/sha3"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

const (
	sketchBits = 1024 // a power of two
	// rounds of flips and transforms make a rotation that spreads even a sparse vector evenly.
	rounds = 3
)

// flips has a fixed random bit for each dimension in each round. Stored sketches depend on it.
var flips = sha3.SumSHAKE128([]byte("fabric sketch"), rounds*sketchBits/8)

type signs [sketchBits / 64]uint64

// A sketch stands for a vector v in estimates of its cosine with a query q. For a space's centre c,
//
//	q·v = q·c + c·(v-c) + (q-c)·(v-c)
//
// The first term is the same for every v, and the second is the offset. Only the third is estimated, from the signs of v-c
// after a random rotation, as in RaBitQ. Without the centre, the error would swamp the differences between the vectors
// of a model such as e5, which all point much the same way.
type sketch struct {
	signs         signs
	scale, offset float32
}

const sketchBytes = sketchBits/8 + 8

func newSketch(vector, centre []float32) (s sketch) {
	var squares, lengths float32
	for i, x := range rotate(vector, centre) {
		if squares, lengths = squares+x*x, lengths+max(x, -x); x > 0 {
			s.signs[i/64] |= 1 << (i % 64)
		}
	}
	if lengths > 0 {
		s.scale = squares / lengths
	}
	for i, c := range centre {
		s.offset += c * (vector[i] - c)
	}
	return s
}

func (s sketch) bytes() []byte {
	data := make([]byte, 0, sketchBytes)
	for _, word := range s.signs {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	data = binary.LittleEndian.AppendUint32(data, math.Float32bits(s.scale))
	return binary.LittleEndian.AppendUint32(data, math.Float32bits(s.offset))
}

func (s *sketch) ScanBytes(data []byte) error {
	if len(data) != sketchBytes {
		return fmt.Errorf("found %d bytes where %d belong", len(data), sketchBytes)
	}
	for i := range s.signs {
		s.signs[i] = binary.LittleEndian.Uint64(data[8*i:])
	}
	s.scale = math.Float32frombits(binary.LittleEndian.Uint32(data[sketchBytes-8:]))
	s.offset = math.Float32frombits(binary.LittleEndian.Uint32(data[sketchBytes-4:]))
	return nil
}

// A probe is a rotated query, with each dimension at one of eight levels a step apart. It has a level's three bits apart.
type probe struct {
	ones, twos, fours signs
	step              float32
}

// levelStep, in standard deviations, loses the least of a normal distribution.
const levelStep = 0.586

func newProbe(query, centre []float32) (p probe) {
	rotated := rotate(query, centre)
	var squares float64
	for _, x := range rotated {
		squares += float64(x * x)
	}
	if p.step = float32(levelStep * math.Sqrt(squares/sketchBits)); p.step == 0 {
		return p
	}
	for i, x := range rotated {
		level := uint64(min(max(x/p.step+4, 0), 7))
		p.ones[i/64] |= level & 1 << (i % 64)
		p.twos[i/64] |= level >> 1 & 1 << (i % 64)
		p.fours[i/64] |= level >> 2 << (i % 64)
	}
	return p
}

// estimate returns the cosine, less a term that is the same for every sketch.
func (p *probe) estimate(s *sketch) float32 {
	differ := 0
	for i := range s.signs {
		word := s.signs[i]
		differ += bits.OnesCount64(word^p.ones[i]) + 2*bits.OnesCount64(word^p.twos[i]) + 4*bits.OnesCount64(word^p.fours[i])
	}
	return s.offset + s.scale*p.step*float32(7*sketchBits/2-differ)
}

// rotate returns a vector less the centre, turned by a fixed random rotation. Dimensions beyond a sketch's wrap around.
func rotate(vector, centre []float32) *[sketchBits]float32 {
	var v [sketchBits]float32
	for i, x := range vector {
		v[i%sketchBits] += x - centre[i]
	}
	keepLength := float32(1 / math.Sqrt(sketchBits))
	for round := range rounds {
		for i := range v {
			v[i] *= keepLength * float32(1-2*int(flips[(round*sketchBits+i)/8]>>(i%8)&1))
		}
		// The Walsh-Hadamard transform.
		for width := 1; width < sketchBits; width *= 2 {
			for start := 0; start < sketchBits; start += 2 * width {
				low, high := v[start:][:width], v[start+width:][:width]
				for i := range low {
					low[i], high[i] = low[i]+high[i], low[i]-high[i]
				}
			}
		}
	}
	return &v
}
