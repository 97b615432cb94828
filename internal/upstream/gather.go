package upstream

import (
	"bytes"
	"sync"
)

const blockSize = 64 << 10

var blocks = sync.Pool{New: func() any { return new([blockSize]byte) }}

// gatherer collects bytes of unknown length in blocks that are used again, and then copies them once. A buffer that
// doubles would leave twice a large result's size behind as garbage.
type gatherer struct{ parts [][]byte }

func (g *gatherer) add(data []byte) {
	for len(data) > 0 {
		if len(g.parts) == 0 || len(g.parts[len(g.parts)-1]) == blockSize {
			g.parts = append(g.parts, blocks.Get().(*[blockSize]byte)[:0])
		}
		last := &g.parts[len(g.parts)-1]
		fits := min(len(data), blockSize-len(*last))
		*last, data = append(*last, data[:fits]...), data[fits:]
	}
}

// bytes may be called once.
func (g *gatherer) bytes() []byte {
	whole := bytes.Join(g.parts, nil)
	for _, part := range g.parts {
		blocks.Put((*[blockSize]byte)(part[:blockSize]))
	}
	return whole
}
