package passage

import (
	"context"
	"io"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"

	"sluice/internal/core/i18n"
)

// maxPDFiumMemory bounds the memory of one instance of PDFium.
const maxPDFiumMemory = 192 << 20

// ErrOutOfMemory refuses a file that cannot be read within a reader's memory.
var ErrOutOfMemory = unreadable(i18n.New("passage.out_of_memory"))

// pdfiumPool compiles PDFium's WebAssembly, which the first PDF of a process waits for. Each instance is new, and has no
// files and no network, so a PDF cannot reach what another left in memory.
var pdfiumPool = sync.OnceValues(func() (pdfium.Pool, error) {
	allocator := experimental.MemoryAllocatorFunc(func(_, _ uint64) experimental.LinearMemory {
		return &mappedMemory{}
	})
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithMemoryAllocator(context.Background(), allocator),
		MaxTotal: 1,
		FSConfig: wazero.NewFSConfig(),
		Stdout:   io.Discard,
		Stderr:   io.Discard,
	})
})

// CompilePDFium compiles PDFium now, so that the first PDF need not wait for it. It takes seconds, and leaves about 250
// MiB of garbage.
func CompilePDFium() error {
	_, err := pdfiumPool()
	return err
}

var pdfiumMemory atomic.Int64

// MemoryOutsideHeap is how many bytes PDFium holds. Go's own statistics do not count them.
func MemoryOutsideHeap() int64 { return pdfiumMemory.Load() }

// mappedMemory is an instance's memory. It grows in place, where a slice would need room for two copies, and the system
// gets it back as soon as the instance ends.
type mappedMemory struct {
	mapping []byte
	size    int64
}

// Reallocate panics when it cannot grow, which ends the call into PDFium with that error. If PDFium were merely refused,
// it could leave out the text that did not fit and report nothing.
func (m *mappedMemory) Reallocate(size uint64) []byte {
	if size > maxPDFiumMemory {
		panic(ErrOutOfMemory)
	}
	if m.mapping == nil {
		const protection = syscall.PROT_READ | syscall.PROT_WRITE
		mapping, err := syscall.Mmap(-1, 0, maxPDFiumMemory, protection, syscall.MAP_PRIVATE|syscall.MAP_ANON)
		if err != nil {
			panic(err)
		}
		m.mapping = mapping
	}
	pdfiumMemory.Add(int64(size) - m.size)
	m.size = int64(size)
	return m.mapping[:size:size]
}

func (m *mappedMemory) Free() {
	_ = syscall.Munmap(m.mapping) // It fails only if nothing was mapped.
	pdfiumMemory.Add(-m.size)
	*m = mappedMemory{}
}
