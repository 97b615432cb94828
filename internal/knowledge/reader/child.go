package reader

import (
	"encoding/gob"
	"errors"
	"io"
	"os"
	"runtime"
	"syscall"

	"sluice/internal/core/fault"
	"sluice/internal/knowledge/passage"
)

var errTooMuchOutput = errors.New("the reader's output is over its limit")

// request is a document on its way to the child's standard input.
type request struct {
	Format  passage.Format
	Content []byte
	Memory  int64
}

// message comes from the child's standard output. It tells of a page that was read, has a passage, or ends the answer.
type message struct {
	PagesDone, Pages int32
	Passage          *passage.Passage
	End              *ending
}

type ending struct {
	// Reading lacks its passages, which came one by one so that neither process needs a second copy of them all.
	Reading passage.Reading
	// Refusal says what is wrong with the file.
	Refusal string
}

// child is the parent's side of a running reader.
type child struct {
	process       *os.Process
	input, output *os.File
	requests      *gob.Encoder
	messages      *gob.Decoder
	// allowance is what is left of the limit on output.
	allowance *io.LimitedReader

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

	c := &child{input: input, output: output, allowance: &io.LimitedReader{R: output}, ended: make(chan struct{})}
	c.requests, c.messages = gob.NewEncoder(input), gob.NewDecoder(c.allowance)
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
	program, err := ownProgram()
	if err == nil {
		c.process, err = os.StartProcess(program, []string{"sluice", Command}, &os.ProcAttr{
			Dir: "/", Env: []string{}, Files: files, Sys: childAttributes(),
		})
	}
	started <- err
	if err != nil {
		return
	}
	defer close(c.ended)
	if state, err := c.process.Wait(); err == nil {
		c.status, _ = state.Sys().(syscall.WaitStatus)
	}
}

// read sends a document and collects the answer. After an error, the child is of no more use.
func (c *child) read(document request, maxOutput int64, onPage func(done, total int32)) (_ passage.Reading, refusal, err error) {
	if err := c.requests.Encode(document); err != nil {
		return passage.Reading{}, nil, err
	}
	c.allowance.N = maxOutput
	var passages []passage.Passage
	for {
		var m message
		err := c.messages.Decode(&m)
		switch {
		case err != nil && c.allowance.N == 0:
			return passage.Reading{}, nil, errTooMuchOutput
		case err != nil:
			return passage.Reading{}, nil, err
		case m.Passage != nil:
			passages = append(passages, *m.Passage)
		case m.End == nil:
			onPage(m.PagesDone, m.Pages)
		case m.End.Refusal != "":
			return passage.Reading{}, fault.New(fault.InvalidInput, "%s", m.End.Refusal), nil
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
