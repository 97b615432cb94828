// Package activity shows what has happened: the logs of calls and runs, a call's timeline, and a month's spend.
package activity
