package apptest

import (
	"time"
)

// Routine is a routine or a watch.
type Routine struct {
	ID, Status, Error, Interval, URL string
	RunsAs                           string    `json:"runs_as"`
	NextRunAt                        time.Time `json:"next_run_at"`
	LastRunID                        string    `json:"last_run_id"`
	Revision                         int
}

// RoutineFields is the body that creates a daily routine.
func RoutineFields(a Agent, more ...Object) Object {
	return Merge(Object{"agent_id": a.ID, "name": "Digest", "prompt": "Sum it up.", "interval": "24h"}, more...)
}

// Routine reads a routine. The path is /routines or /watches.
func (c *Client) Routine(path string, r Routine) Routine {
	c.T.Helper()
	return As[Routine](c.Get(path+"/"+r.ID), 200)
}

// FireRoutine has a routine's Schedule act now, and returns the routine afterwards.
func (c *Client) FireRoutine(path string, r Routine) Routine {
	c.T.Helper()
	AwaitWorkflow(c.T, c.Instance.TriggerSchedule(c.T, "routine/"+r.ID), "fired")
	return c.Routine(path, r)
}
