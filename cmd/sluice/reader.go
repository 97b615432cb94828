package main

import "sluice/internal/knowledge/reader"

// readDocumentsCommand is the child process in which a server reads documents. People never run it.
type readDocumentsCommand struct{}

func (readDocumentsCommand) Run() error { return reader.Serve() }
