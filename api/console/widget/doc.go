// Package widget draws the things that several areas show, such as a call's status or a tool's name. Unlike ui, it
// knows Sluice's own types.
package widget
