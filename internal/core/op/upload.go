package op

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"

	"sluice/internal/core/fault"
)

// MaxFile is the size of the largest file that an operation takes.
const MaxFile = 10 << 20

// FileTooLarge is the refusal of a file that is larger than MaxFile.
func FileTooLarge() *fault.Error {
	return fault.New(fault.TooLarge, "op.file_too_large", "Limit", MaxFile>>20)
}

// MaxUploadValues is how many JSON names and values an upload may have. An upload may be large for the sake of its file,
// but the same number of bytes in tiny values would take hundreds of MiB to decode.
const MaxUploadValues = 1000

// TooManyValues refuses an upload that is past MaxUploadValues.
func TooManyValues() *fault.Error {
	return fault.New(fault.InvalidInput, "op.too_many_values")
}

// CheckUpload refuses JSON that is past MaxUploadValues. It leaves malformed JSON to [CheckJSON].
func CheckUpload(data []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data),
		jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	for range MaxUploadValues {
		if _, err := decoder.ReadToken(); err != nil {
			return nil //nolint:nilerr // The JSON has ended, or CheckJSON will explain what is wrong with it.
		}
	}
	return TooManyValues()
}
