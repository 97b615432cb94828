// Package activities is where workflows meet the features. Each process has a file with one struct, whose exported
// methods are its activities. A method's name is the activity's name in a history, so no two structs may share one.
// internal/app builds the structs and hands them to the worker.
//
// An activity takes and returns only what a history may hold: ids and states. The worker sends its heartbeats, and keeps
// its errors out of the history.
package activities
