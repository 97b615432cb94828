package knowledge

import (
	"encoding/binary"
	"math"

	"github.com/jackc/pgx/v5/pgtype"
)

// vector is an embedding with a length of one, or all zeros.
type vector []float32

// unitVector scales an embedding to a length of one, so that the dot product of two vectors is their cosine.
func unitVector(raw []float32) vector {
	var sumOfSquares float64
	for _, x := range raw {
		sumOfSquares += float64(x) * float64(x)
	}
	v := make(vector, len(raw))
	for i, x := range raw {
		if sumOfSquares > 0 {
			v[i] = float32(float64(x) / math.Sqrt(sumOfSquares))
		}
	}
	return v
}

// signs returns one bit for each dimension, which is set where the vector is positive. Vectors that are near each other
// differ in few bits, so Postgres can find the likely matches from the signs alone.
func (v vector) signs() pgtype.Bits {
	dimensions := int32(len(v)) //nolint:gosec // llm bounds the dimensions.
	bits := pgtype.Bits{Bytes: make([]byte, (len(v)+7)/8), Len: dimensions, Valid: true}
	for i, x := range v {
		if x > 0 {
			bits.Bytes[i/8] |= 0x80 >> (i % 8)
		}
	}
	return bits
}

// bytes returns the vector's stored form: little-endian 32-bit floats.
func (v vector) bytes() []byte {
	stored, _ := binary.Append(nil, binary.LittleEndian, []float32(v)) // Floats can always be encoded.
	return stored
}

// cosine returns the similarity of v to a stored vector, which must have as many dimensions.
func (v vector) cosine(stored []byte) float64 {
	var sum float64
	for i, x := range v {
		y := math.Float32frombits(binary.LittleEndian.Uint32(stored[4*i:]))
		sum += float64(x) * float64(y)
	}
	return sum
}
