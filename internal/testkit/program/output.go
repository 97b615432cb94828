package program

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// Output collects what a program or an instance prints. It is safe for concurrent use.
type Output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

// Write appends to the output.
func (o *Output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

// String is everything that has been written so far.
func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// defects matches a data race, a panic, and the line that is logged for every 500 and for its like over MCP.
var defects = regexp.MustCompile(`WARNING: DATA RACE|panic: |fatal error: |a request failed`)

// Defect returns an error that quotes the first data race, panic or failed request, if there is any.
func (o *Output) Defect() error {
	text := o.String()
	at := defects.FindStringIndex(text)
	if at == nil {
		return nil
	}
	return fmt.Errorf("the log shows a defect:\n%.6000s", text[strings.LastIndex(text[:at[0]], "\n")+1:])
}

// CheckAtEnd fails the test if the output shows a defect when the test ends, and prints its end if the test has failed.
func (o *Output) CheckAtEnd(t testing.TB) {
	t.Cleanup(func() {
		if err := o.Defect(); err != nil {
			t.Error(err)
		} else if text := o.String(); t.Failed() {
			t.Logf("the end of Sluice's log:\n%s", text[max(0, len(text)-3000):])
		}
	})
}
