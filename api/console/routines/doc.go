// Package routines manages routines and watches, which run an agent on a schedule.
package routines
