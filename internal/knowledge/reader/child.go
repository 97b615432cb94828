package reader

import (
	"encoding/gob"
	"errors"
	"io"
	"os"
	"runtime"
	"syscall"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/knowledge/passage"
)

var errTooMuchOutput = errors.New("the reader's output is over its limit")

// request is a document on its way to the child's standard input.
type request struct {
	Format  passage.Format
	Content []byte
	Memory  int64
}

// message comes from the child's standard output. It reports a page that was read, carries a passage, or ends the answer.
type message struct {
	PagesDone, Pages int32
	Passage          *passage.Passage
	End              *result
}

type result struct {
	// Reading has no passages. They are sent one by one, so that neither process needs a second copy of them all.
	Reading passage.Reading
	// Refusal says what is wrong with the file. It is a message in its stored form.
	Refusal []byte
}

// child is the parent's side of a running reader.
type child struct {
	process       *os.Process
	input, output *os.File
	requests      *gob.Encoder
	messages      *gob.Decoder
	// limitedOutput reads output, up to the limit for one document.
	limitedOutput *io.LimitedReader

	// status is set when ended is closed.
	ended  chan struct{}
	status syscall.WaitStatus
}

func startChild() (*child, error) {
	childInput, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childInput.Close()
	output, childOutput, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, input.Close())
	}
	defer childOutput.Close()

	c := &child{input: input, output: output, limitedOutput: &io.LimitedReader{R: output}, ended: make(chan struct{})}
	c.requests = gob.NewEncoder(input)
	c.messages = gob.NewDecoder(c.limitedOutput)
	started := make(chan error)
	go c.run([]*os.File{childInput, childOutput, os.Stderr}, started)
	if err := <-started; err != nil {
		return nil, errors.Join(err, input.Close(), output.Close())
	}
	return c, nil
}

// run starts the process and waits for its end.
func (c *child) run(files []*os.File, started chan<- error) {
	// Linux kills the child when the thread that started it ends, so that thread must last as long as the child.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	process, err := startProcess(files)
	c.process = process
	started <- err
	if err != nil {
		return
	}
	defer close(c.ended)
	if state, err := process.Wait(); err == nil {
		c.status, _ = state.Sys().(syscall.WaitStatus)
	}
}

// startProcess runs this program again as a reader, with an empty environment.
func startProcess(files []*os.File) (*os.Process, error) {
	program, err := executablePath()
	if err != nil {
		return nil, err
	}
	attributes := &os.ProcAttr{Dir: "/", Env: []string{}, Files: files, Sys: childAttributes()}
	return os.StartProcess(program, []string{"sluice", Command}, attributes)
}

// read sends a document and collects the answer. refusal is a problem with the document, after which the child can read
// another. After err, the child must be stopped.
func (c *child) read(
	document request, maxOutput int64, onPage func(done, total int32),
) (_ passage.Reading, refusal, err error) {
	if err := c.requests.Encode(document); err != nil {
		return passage.Reading{}, nil, err
	}
	c.limitedOutput.N = maxOutput
	var passages []passage.Passage
	for {
		var m message
		if err := c.messages.Decode(&m); err != nil {
			if c.limitedOutput.N == 0 {
				return passage.Reading{}, nil, errTooMuchOutput
			}
			return passage.Reading{}, nil, err
		}
		switch {
		case m.Passage != nil:
			passages = append(passages, *m.Passage)
		case m.End == nil:
			onPage(m.PagesDone, m.Pages)
		case m.End.Refusal != nil:
			var why i18n.Message
			if err := why.UnmarshalJSON(m.End.Refusal); err != nil {
				return passage.Reading{}, nil, err
			}
			return passage.Reading{}, fault.NewFrom(fault.InvalidInput, why), nil
		default:
			m.End.Reading.Passages = passages
			return m.End.Reading, nil, nil
		}
	}
}

func (c *child) hasEnded() bool {
	select {
	case <-c.ended:
		return true
	default:
		return false
	}
}

func (c *child) kill() {
	_ = c.process.Kill() // It fails only if the process has ended already.
}

// stop returns once the process is gone, and with it all of its memory.
func (c *child) stop() syscall.WaitStatus {
	c.kill()
	<-c.ended
	_ = errors.Join(c.input.Close(), c.output.Close()) // Nothing is buffered.
	return c.status
}
