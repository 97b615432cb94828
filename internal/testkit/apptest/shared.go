package apptest

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
)

// sharedInstance is an instance that tests share, each in an organization of its own. The first to ask starts it.
type sharedInstance struct {
	once     sync.Once
	instance *Instance
	lifetime lifetime
}

var sharedFirst, sharedSecond sharedInstance

// Shared is the instance for every test that needs no settings of its own, and does not stop it.
func Shared(t testing.TB) *Instance {
	t.Helper()
	return sharedFirst.get(t, newDeployment)
}

// SharedReplica is a second instance of the shared deployment. Unlike the first, it lets MCP requests wait for a
// decision.
func SharedReplica(t testing.TB) *Instance {
	t.Helper()
	first := Shared(t)
	return sharedSecond.get(t, func(t testing.TB, _ ...string) *Instance {
		return first.NewReplica(t, "SLUICE_APPROVAL_WAIT=55s")
	})
}

func (s *sharedInstance) get(t testing.TB, configure func(testing.TB, ...string) *Instance) *Instance {
	t.Helper()
	s.once.Do(func() {
		s.lifetime.TB = t
		s.instance = configure(&s.lifetime)
		s.instance.pool = s.instance.newPool(t)
		s.lifetime.Cleanup(s.instance.pool.Close)
		s.instance.Start(t)
	})
	if s.instance == nil || !s.instance.running() {
		t.Fatal("the shared Sluice is not running")
	}
	s.instance.Log.CheckAtEnd(t)
	return s.instance
}

func closeShared() error {
	return errors.Join(sharedSecond.close(), sharedFirst.close())
}

func (s *sharedInstance) close() error {
	if s.instance == nil {
		return nil
	}
	return errors.Join(s.instance.Close(), s.instance.Log.Defect(), s.lifetime.end())
}

// lifetime stands in for the test that starts a shared instance. It keeps the instance's port and database past the
// end of that test.
type lifetime struct {
	testing.TB
	cleanups []func()
	failures []error
}

// Cleanup keeps the function for end.
func (l *lifetime) Cleanup(cleanup func()) { l.cleanups = append(l.cleanups, cleanup) }

// Errorf collects the failures of cleanups, which run when no test is left to report them.
func (l *lifetime) Errorf(format string, args ...any) {
	l.failures = append(l.failures, fmt.Errorf(format, args...))
}

func (l *lifetime) end() error {
	for _, cleanup := range slices.Backward(l.cleanups) {
		cleanup()
	}
	return errors.Join(l.failures...)
}
