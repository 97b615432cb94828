// Package limits takes Sluice to its limits: on memory, on how long it waits, on how often it tries, and on the length of
// a history. These tests need a process to themselves, or take too long for a feature's own package.
package limits
