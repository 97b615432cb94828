// Package automation holds the work that Sluice does by itself: hosted runs, the routines that start them, their
// budgets, and the schedules of recurring work.
//
// A package belongs here if it makes calls with no client to drive it. It may import knowledge and the groups below
// knowledge.
package automation
