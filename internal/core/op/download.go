package op

import "io"

// Download is the output of an operation that answers with a file which may be too large to hold in memory.
type Download struct {
	// Name is plain ASCII, and needs no quoting in a header.
	Name        string
	ContentType string
	// Write sends the content. By then the request has been admitted, and its reply has begun.
	Write func(io.Writer) error
}
