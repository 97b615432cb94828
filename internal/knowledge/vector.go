package knowledge

import (
	"encoding/binary"
	"math"

	"github.com/jackc/pgx/v5/pgtype"
)

// vector is an embedding with a length of one, or all zeros.
type vector []float32

func unit(raw []float32) vector {
	var squares float64
	for _, x := range raw {
		squares += float64(x) * float64(x)
	}
	v := make(vector, len(raw))
	for i, x := range raw {
		if squares > 0 {
			v[i] = float32(float64(x) / math.Sqrt(squares))
		}
	}
	return v
}

// signs say which way it points in each dimension. Vectors that are near differ in few.
func (v vector) signs() pgtype.Bits {
	bits := pgtype.Bits{Bytes: make([]byte, (len(v)+7)/8), Len: int32(len(v)), Valid: true} //nolint:gosec // llm bounds the dimensions.
	for i, x := range v {
		if x > 0 {
			bits.Bytes[i/8] |= 0x80 >> (i % 8)
		}
	}
	return bits
}

func (v vector) bytes() []byte {
	stored, _ := binary.Append(nil, binary.LittleEndian, []float32(v)) // Floats can always be encoded.
	return stored
}

// cosine takes the bytes of a vector of as many dimensions.
func (v vector) cosine(stored []byte) (sum float64) {
	for i, x := range v {
		sum += float64(x) * float64(math.Float32frombits(binary.LittleEndian.Uint32(stored[4*i:])))
	}
	return sum
}
