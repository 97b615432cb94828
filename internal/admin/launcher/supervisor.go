package launcher

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	diskCheckEvery = 500 * time.Millisecond
	// An engine that dies is started again at once. While engines keep failing, the pause between them doubles.
	firstPause, longestPause = time.Second, 30 * time.Second
	// stableAfter is how long an engine must serve for its death to count as a first failure again.
	stableAfter = 10 * time.Second
)

// Supervisor keeps an engine running on one data folder. Every engine that it starts listens on the ports of the
// first, so the addresses that clients hold, and the ports that the address guard keeps closed, stay right.
type Supervisor struct {
	addresses *Engine
	opts      Options
	// folderLock keeps other processes from starting an engine of their own between two of these.
	folderLock *os.File
	// outage is nil while the engine serves.
	outage atomic.Pointer[error]

	stopping chan struct{}
	running  sync.WaitGroup
	// process is the latest engine. It belongs to the supervising goroutine until that ends.
	process *process
}

// Supervise is [Start] for a server. It starts the engine again whenever the engine or its Postgres dies. While the
// disk is full, it keeps both stopped.
func Supervise(ctx context.Context, opts Options) (*Supervisor, error) {
	if err := CheckDisk(opts.DataDir); err != nil {
		return nil, err
	}
	s := &Supervisor{opts: opts, stopping: make(chan struct{})}
	s.opts.Log = slog.New(newOutageHandler(cmp.Or(opts.Log, slog.Default()).Handler(), s.Outage))

	engine, err := Start(ctx, s.opts)
	if err != nil {
		return nil, errors.Join(CheckDisk(opts.DataDir), err)
	}
	if s.folderLock, err = lockFolder(opts.DataDir); err != nil {
		return nil, errors.Join(err, engine.Stop())
	}
	s.addresses = &Engine{DatabaseURL: engine.DatabaseURL, TemporalAddress: engine.TemporalAddress, Ports: engine.Ports}
	s.process = engine.process
	s.running.Go(s.supervise)
	return s, nil
}

// Addresses returns the engine's addresses, which never change. Like the result of [Running], it cannot be stopped.
func (s *Supervisor) Addresses() *Engine { return s.addresses }

// Outage returns why the engine is not serving, or nil while it is. A full disk is a [DiskFullError].
func (s *Supervisor) Outage() error {
	if cause := s.outage.Load(); cause != nil {
		return *cause
	}
	return nil
}

// Log returns the options' logger, changed so that it writes each warning at most once a minute during an outage.
func (s *Supervisor) Log() *slog.Logger { return s.opts.Log }

// Stop ends the supervision, shuts the engine down and waits for it. Call it once.
func (s *Supervisor) Stop() error {
	close(s.stopping)
	s.running.Wait()
	// From here on, a new Sluice waits for the engine to leave the folder.
	_ = s.folderLock.Close()

	err := s.process.stop()
	if s.Outage() != nil {
		err = nil // The log has the cause already.
	}
	err = errors.Join(err, s.stopOrphanedPostgres())
	if s.opts.Throwaway {
		err = errors.Join(err, os.RemoveAll(s.opts.DataDir))
	}
	return err
}

// stopOrphanedPostgres shuts down a Postgres that has outlived a killed engine. Any engine begins by doing that.
func (s *Supervisor) stopOrphanedPostgres() error {
	isOrphaned := locked(filepath.Join(s.opts.DataDir, "postgres.lock")) && !locked(filepath.Join(s.opts.DataDir, "engine.lock"))
	if !isOrphaned {
		return nil
	}
	p, err := spawn(s.opts, s.addresses.Ports)
	if err != nil {
		return err
	}
	return p.stop()
}

// supervise replaces each engine that ends, until Stop.
func (s *Supervisor) supervise() {
	var pause time.Duration
	served, failure := s.watch()
	for failure != nil {
		if served >= stableAfter {
			pause = 0
		}
		// Postgres can die of a full disk before the next check has seen it.
		if full := CheckDisk(s.opts.DataDir); full != nil {
			failure = full
		}
		if _, isFull := errors.AsType[*DiskFullError](failure); isFull {
			s.waitForRoom(failure)
		} else {
			s.reportFailure(failure)
		}
		if !s.sleep(pause) {
			return
		}
		pause = min(max(2*pause, firstPause), longestPause)
		served, failure = s.restart()
	}
}

// watch follows the engine until it ends or the disk fills, and returns how long it served and why it no longer does.
// There is no failure if Stop ends the watch.
func (s *Supervisor) watch() (served time.Duration, failure error) {
	servingSince := time.Now()
	timeServed := func() time.Duration {
		if s.Outage() != nil {
			return 0
		}
		return time.Since(servingSince)
	}
	diskChecks := time.Tick(diskCheckEvery)
	for {
		select {
		case <-s.stopping:
			return 0, nil
		case <-s.process.ready:
			servingSince = time.Now()
			s.outage.Store(nil)
			s.opts.Log.Info("the embedded engine is serving again")
		case <-s.process.done:
			if s.process.err == nil {
				return timeServed(), errors.New("sluice-engine was told to stop")
			}
			return timeServed(), s.process.err
		case <-diskChecks:
			if full := CheckDisk(s.opts.DataDir); full != nil {
				return timeServed(), full
			}
		}
	}
}

// restart starts another engine and watches it.
func (s *Supervisor) restart() (served time.Duration, failure error) {
	// An engine would make an empty database, and Sluice would carry on as if all its records had been deleted.
	if exists, err := HasDatabase(s.opts.DataDir); !exists {
		return 0, errors.Join(fmt.Errorf("the database has vanished from the data folder %s", s.opts.DataDir), err)
	}
	p, err := spawn(s.opts, s.addresses.Ports)
	if err != nil {
		return 0, err
	}
	s.process = p
	return s.watch()
}

// reportFailure publishes and logs why the engine is down.
func (s *Supervisor) reportFailure(failure error) {
	wasServing := s.Outage() == nil
	s.setOutage(failure)
	if wasServing {
		s.opts.Log.Error("the embedded engine has stopped, and Sluice is starting it again", "error", failure)
	} else {
		s.opts.Log.Warn("the embedded engine could not be started again, and Sluice keeps trying", "error", failure)
	}
}

// waitForRoom stops the engine, since on a full disk it could only log failures, and waits until the disk has room.
func (s *Supervisor) waitForRoom(full error) {
	s.setOutage(full)
	s.opts.Log.Error("the disk is full, so the embedded engine is stopped until there is room", "error", full)
	s.process.pause()
	for s.sleep(diskCheckEvery) {
		if full = checkRoom(s.opts.DataDir, roomToResume); full == nil {
			s.setOutage(errors.New("the disk has room again"))
			return
		}
		s.setOutage(full)
		s.opts.Log.Warn("the disk is still full", "error", full)
	}
}

func (s *Supervisor) setOutage(cause error) {
	outage := fmt.Errorf("the embedded engine is down: %w", cause)
	s.outage.Store(&outage)
}

// sleep waits, and reports false if Stop came first.
func (s *Supervisor) sleep(wait time.Duration) bool {
	select {
	case <-s.stopping:
		return false
	case <-time.After(wait):
		return true
	}
}

// lockFolder locks the data folder itself, until the result is closed or this process ends.
func lockFolder(dataDir string) (*os.File, error) {
	folder, err := os.Open(dataDir)
	if err != nil {
		return nil, fmt.Errorf("open the data folder: %w", err)
	}
	// Another process that asks whether the folder is locked holds the lock for a moment.
	for range 100 {
		if err = syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
			return folder, nil
		}
		time.Sleep(10 * time.Millisecond)
	}
	return nil, errors.Join(fmt.Errorf("lock the data folder %s: %w", dataDir, err), folder.Close())
}
