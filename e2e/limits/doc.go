// Package limits tests the bounds on a sluice process's memory, which its metrics report.
package limits
