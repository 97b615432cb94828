TOOLS := .tools/bin

.PHONY: generate
generate: $(TOOLS)/sqlc $(TOOLS)/templ
	$(TOOLS)/sqlc generate
	$(TOOLS)/templ generate -path api/console

# Without cgo, sqlc parses SQL with a WebAssembly build of Postgres's parser and needs no C compiler.
$(TOOLS)/sqlc: tools.mod
	CGO_ENABLED=0 go build -modfile=tools.mod -o $@ github.com/sqlc-dev/sqlc/cmd/sqlc
	@touch $@

$(TOOLS)/templ: tools.mod
	go build -modfile=tools.mod -o $@ github.com/a-h/templ/cmd/templ
	@touch $@
