package upstream

import (
	"bytes"
	"runtime"
	"runtime/metrics"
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

func (g *gatherer) Write(data []byte) (int, error) {
	g.add(data)
	return len(data), nil
}

// bytes may be called once.
func (g *gatherer) bytes() []byte {
	makeRoom(len(g.parts) * blockSize)
	whole := bytes.Join(g.parts, nil)
	for _, part := range g.parts {
		blocks.Put((*[blockSize]byte)(part[:blockSize]))
	}
	return whole
}

// makeRoom frees earlier results before a large one is allocated. The collector's own pace would let four of them pile
// up. It does nothing beside a heap so large that collecting it would cost more than reading the result.
func makeRoom(size int) {
	if size < 4<<20 {
		return
	}
	scanned := []metrics.Sample{{Name: "/gc/scan/total:bytes"}}
	if metrics.Read(scanned); scanned[0].Value.Uint64() < 4*uint64(size) {
		runtime.GC()
	}
}
