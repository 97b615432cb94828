package launcher

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// stopTimeout is longer than the engine gives Postgres to shut down, so only a stuck engine is killed.
const stopTimeout = 30 * time.Second

// Options say which engine to start, and on which folder.
type Options struct {
	// DataDir holds the databases. It is made if it is missing.
	DataDir string
	// Throwaway removes DataDir when the engine stops, and trades crash safety for speed until then.
	Throwaway bool
	// Binary is the path of sluice-engine. By default it is sought beside this executable, then on PATH.
	Binary string
	// Log receives the engine's log. By default that is slog.Default.
	Log *slog.Logger
}

// Engine is a running Postgres and Temporal.
type Engine struct {
	// DatabaseURL opens the database "sluice". It contains a password, so it must not be logged.
	DatabaseURL string `json:"database_url"`
	// TemporalAddress is the host and port that serve the namespace "default".
	TemporalAddress string `json:"temporal_address"`
	// Ports lists every loopback port that the engine listens on.
	Ports []uint16 `json:"ports"`

	// process is nil for an engine that another process started.
	process *process
}

// Start runs an engine and returns once both servers can be used. The context bounds only the start: the engine runs
// until Stop, or until this process ends in any way.
func Start(ctx context.Context, opts Options) (*Engine, error) {
	if opts.DataDir == "" {
		return nil, errors.New("the embedded engine needs a data folder: set SLUICE_DATA_DIR")
	}
	if isRestarting(opts.DataDir) {
		return nil, errRestarting(opts.DataDir)
	}
	p, err := spawn(opts, nil)
	if err != nil {
		return nil, err
	}
	select {
	case engine := <-p.ready:
		return engine, nil
	case <-p.done:
		if p.err != nil {
			return nil, p.err
		}
		return nil, errors.New("sluice-engine was stopped before it was ready: start Sluice again")
	case <-ctx.Done():
		return nil, errors.Join(context.Cause(ctx), p.stop())
	}
}

// Stop shuts the engine down and waits for it. If the engine has already failed, Stop returns the reason. It may be
// called more than once, and leaves an engine found by Running alone.
func (e *Engine) Stop() error {
	if e.process == nil {
		return nil
	}
	return e.process.stop()
}

// Done is closed when the engine exits. It is never closed for an engine found by Running.
func (e *Engine) Done() <-chan struct{} {
	if e.process == nil {
		return nil
	}
	return e.process.done
}

type process struct {
	cmd   *exec.Cmd
	stdin io.WriteCloser
	ready chan *Engine
	done  chan struct{}
	err   error // written before done is closed
}

// spawn starts an engine on the given ports, or on free ports if there are none.
func spawn(opts Options, ports []uint16) (*process, error) {
	binary, err := findBinary(opts.Binary)
	if err != nil {
		return nil, err
	}
	args := []string{"--data-dir", opts.DataDir}
	if opts.Throwaway {
		args = append(args, "--throwaway")
	}
	if len(ports) > 0 {
		args = append(args, "--ports", joinPorts(ports))
	}
	cmd := exec.Command(binary, args...) //nolint:noctx,gosec // It outlives ctx, and the program is our own.
	cmd.Env = engineEnvironment()
	// In a process group of its own, the engine misses a terminal's Ctrl-C and keeps serving while Sluice drains.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}

	stdin, errIn := cmd.StdinPipe()
	stdout, errOut := cmd.StdoutPipe()
	stderr, errErr := cmd.StderrPipe()
	if err := errors.Join(errIn, errOut, errErr); err != nil {
		return nil, fmt.Errorf("open pipes to sluice-engine: %w", err)
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("start sluice-engine (make build creates it): %w", err)
	}
	log := opts.Log
	if log == nil {
		log = slog.Default()
	}
	p := &process{cmd: cmd, stdin: stdin, ready: make(chan *Engine, 1), done: make(chan struct{})}
	go p.watch(stdout, stderr, log)
	return p, nil
}

func joinPorts(ports []uint16) string {
	numbers := make([]string, len(ports))
	for i, port := range ports {
		numbers[i] = strconv.Itoa(int(port))
	}
	return strings.Join(numbers, ",")
}

// watch follows the engine until it exits, and records why it did.
func (p *process) watch(stdout, stderr io.Reader, log *slog.Logger) {
	defer close(p.done)
	relayed := make(chan struct{})
	go func() {
		defer close(relayed)
		relayLog(stderr, log)
	}()
	failure := p.readReports(stdout)
	<-relayed
	if err := p.cmd.Wait(); err != nil && failure == nil {
		failure = fmt.Errorf("sluice-engine ended unexpectedly (%w)", err)
	}
	p.err = failure
}

// readReports reads the engine's standard output: one JSON line when it is ready, and one if it fails.
func (p *process) readReports(stdout io.Reader) (failure error) {
	decoder := json.NewDecoder(stdout)
	for {
		var report struct {
			Engine
			Error string `json:"error"`
		}
		err := decoder.Decode(&report)
		switch {
		case errors.Is(err, io.EOF):
			return failure
		case err != nil:
			_ = p.cmd.Process.Kill()
			return fmt.Errorf("%s does not answer as sluice-engine does: install both programs from one build", p.cmd.Path)
		case report.Error != "":
			failure = errors.New(report.Error)
		default:
			report.process = p
			select {
			case p.ready <- &report.Engine:
			default:
			}
		}
	}
}

// pause is stop, except that a throwaway engine leaves its folder for the next engine.
func (p *process) pause() {
	// Either fails only if the engine has ended already, or must be killed. The next engine copes with both.
	_, _ = io.WriteString(p.stdin, "pause")
	_ = p.stop()
}

func (p *process) stop() error {
	_ = p.stdin.Close() // An error means that it is closed already.
	select {
	case <-p.done:
		return p.err
	case <-time.After(stopTimeout):
		_ = p.cmd.Process.Kill()
		<-p.done
		return fmt.Errorf("sluice-engine did not stop within %s and was killed: the next start takes over its Postgres", stopTimeout)
	}
}
