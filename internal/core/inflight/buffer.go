package inflight

import (
	"bytes"
	"io"
	"sync"
)

const blockSize = 64 << 10

var blocks = sync.Pool{New: func() any { return new([blockSize]byte) }}

// BlockBuffer collects bytes of unknown length in pooled blocks, and copies them once at the end. A buffer that doubles
// would leave twice a large message's size behind as garbage. The zero value is empty and ready to use.
type BlockBuffer struct{ parts [][]byte }

// Append copies data to the end of the buffer.
func (b *BlockBuffer) Append(data []byte) {
	for len(data) > 0 {
		copied := copy(b.freeSpace(), data)
		b.extend(copied)
		data = data[copied:]
	}
}

// ReadOnce appends what one call of r.Read gives, and returns that call's results.
func (b *BlockBuffer) ReadOnce(r io.Reader) (int, error) {
	count, err := r.Read(b.freeSpace())
	b.extend(count)
	return count, err
}

// Finish returns the collected bytes, and gives the blocks back to the pool. The buffer is then empty.
func (b *BlockBuffer) Finish() []byte {
	whole := bytes.Join(b.parts, nil)
	for _, part := range b.parts {
		blocks.Put((*[blockSize]byte)(part[:blockSize]))
	}
	b.parts = nil
	return whole
}

// freeSpace returns the unused end of the last block, and adds a block if that one is full.
func (b *BlockBuffer) freeSpace() []byte {
	if len(b.parts) == 0 || len(b.parts[len(b.parts)-1]) == blockSize {
		b.parts = append(b.parts, blocks.Get().(*[blockSize]byte)[:0])
	}
	last := b.parts[len(b.parts)-1]
	return last[len(last):blockSize]
}

// extend counts bytes that were written to the free space.
func (b *BlockBuffer) extend(count int) {
	last := &b.parts[len(b.parts)-1]
	*last = (*last)[:len(*last)+count]
}
