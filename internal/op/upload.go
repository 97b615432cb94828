package op

import "sluice/internal/fault"

// MaxFile is the size of the largest file that an operation takes.
const MaxFile = 10 << 20

// FileTooLarge is the refusal of a larger one.
func FileTooLarge() *fault.Error {
	return fault.New(fault.TooLarge, "The file is larger than the limit of %d MiB.", MaxFile>>20)
}
