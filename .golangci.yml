version: "2"

run:
  timeout: 15m
  relative-path-mode: cfg

linters:
  default: none
  enable:
    - bodyclose
    - depguard
    - errcheck
    - errorlint
    - forbidigo
    - gocritic
    - gosec
    - govet
    - ineffassign
    - misspell
    - noctx
    - nolintlint
    - revive
    - staticcheck
    - unconvert
    - unparam
    - unused

  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^http\.(DefaultClient|DefaultTransport|Get|Head|Post|PostForm)$
          pkg: ^net/http$
          msg: this bypasses the address guard; use the client from internal/egress

    gosec:
      excludes:
        - G104 # errcheck reports unchecked errors.
        - G304 # Files are opened only at paths that the operator chose.

    nolintlint:
      require-explanation: true
      require-specific: true

    # Imports run one way:
    #   cmd → api, worker → activities → platform, export → research → routine → run → knowledge → call, spend → access, sso → agent, consent, health
    #       → connection, model → registry, catalogcheck, catalog, credit, grant, identity, notify, reservation → llm, oauthclient, policy, prospect, op, flow, store, vault, upstream → egress
    # Each rule bans the layers above the files that it names, and every rule that names a file applies to it. Tests may
    # import upward, to wire what they test.
    depguard:
      rules:
        production:
          files: ["!$test", "!**/internal/testkit/**", "!**/e2e/**", "!**/bench/**"]
          deny:
            - {pkg: sluice/internal/testkit, desc: only tests use the test kit}
        api:
          files: ["**/api/**", "!$test"]
          deny:
            - {pkg: sluice/worker, desc: cmd wires the API and the worker together}
            - {pkg: sluice/activities, desc: the API reaches workflows through the outbox}
            - {pkg: sluice/workflows, desc: the API reaches workflows through the outbox}
        worker:
          files: ["**/worker/**", "!$test"]
          deny:
            - {pkg: sluice/api, desc: cmd wires the API and the worker together}
        activities:
          files: ["**/activities/**", "!$test"]
          deny:
            - {pkg: sluice/api, desc: &upward "imports run downward; declare an interface and let cmd wire it"}
            - {pkg: sluice/worker, desc: *upward}
            - {pkg: sluice/workflows, desc: *upward}
        # Workflow code is replayed, so it must not reach anything that does I/O.
        workflows:
          files: ["**/workflows/**", "!$test"]
          list-mode: strict
          allow: [$gostd, go.temporal.io/sdk, go.temporal.io/api, sluice/internal/flow$]
        internal:
          files: ["**/internal/**", "!**/internal/testkit/**", "!$test"]
          deny:
            - {pkg: sluice/api, desc: *upward}
            - {pkg: sluice/worker, desc: *upward}
            - {pkg: sluice/activities, desc: *upward}
            - {pkg: sluice/workflows, desc: *upward}
        run:
          files: ["**/internal/run/**", "!$test"]
          deny:
            - {pkg: sluice/internal/platform, desc: *upward}
            - {pkg: sluice/internal/routine, desc: *upward}
            - {pkg: sluice/internal/research, desc: *upward}
        research:
          files: ["**/internal/research/**", "!$test"]
          deny:
            - {pkg: sluice/internal/platform, desc: *upward}
            - {pkg: sluice/internal/export, desc: *upward}
        knowledge:
          files: ["**/internal/knowledge/**", "!$test"]
          deny:
            - {pkg: sluice/internal/platform, desc: *upward}
            - {pkg: sluice/internal/run, desc: *upward}
        call:
          files: ["**/internal/{call,model,spend}/**", "!$test"]
          deny:
            - {pkg: sluice/internal/platform, desc: *upward}
            - {pkg: sluice/internal/run, desc: *upward}
        agent:
          files: ["**/internal/{access,agent,consent,health,sso}/**", "!$test"]
          deny:
            - {pkg: sluice/internal/call, desc: *upward}
        connection:
          files: ["**/internal/connection/**", "!$test"]
          deny:
            - {pkg: sluice/internal/call, desc: *upward}
            - {pkg: sluice/internal/agent, desc: *upward}
            - {pkg: sluice/internal/consent, desc: *upward}
            - {pkg: sluice/internal/health, desc: *upward}
        identity:
          files: ["**/internal/{backup,catalog,catalogcheck,credit,grant,identity,keyring,notify,registry,reservation,retention}/**", "!$test"]
          deny:
            - {pkg: sluice/internal/call, desc: *upward}
            - {pkg: sluice/internal/agent, desc: *upward}
            - {pkg: sluice/internal/consent, desc: *upward}
            - {pkg: sluice/internal/health, desc: *upward}
            - {pkg: sluice/internal/connection, desc: *upward}
            - {pkg: sluice/internal/access, desc: *upward}
            - {pkg: sluice/internal/sso, desc: *upward}
        foundations:
          files: ["**/internal/{llm,oauthclient,op,policy,prospect,secreturl,flow,store,vault,upstream}/**", "!$test"]
          list-mode: lax
          deny: &project
            - {pkg: sluice/, desc: *upward}
          allow:
            - sluice/internal/egress
            - sluice/internal/fault
            - sluice/internal/flow
            - sluice/internal/inflight
            - sluice/internal/op
            - sluice/internal/rawjson
            - sluice/internal/store
            - sluice/internal/telemetry
            - sluice/internal/toolname
            - sluice/internal/upstream
            - sluice/internal/vault
            - sluice/migrations
        leaves:
          files: ["**/internal/{egress,embedded,fault,inflight,passage,phrase,rawjson,telemetry,toolname}/**", "!$test"]
          list-mode: lax
          deny: *project
          allow: [sluice/internal/fault, sluice/internal/inflight, sluice/internal/rawjson]

  exclusions:
    generated: lax
    presets: [std-error-handling]
    rules:
      # Tests talk only to servers and programs that they started themselves.
      - path: (_test\.go$|^internal/testkit/)
        linters: [forbidigo, gosec, noctx]
      # It quotes Polish and German.
      - path: ^e2e/languages_test\.go$
        linters: [misspell]

formatters:
  enable: [gofumpt, goimports]
  settings:
    gofumpt:
      module-path: sluice
    goimports:
      local-prefixes: [sluice]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
