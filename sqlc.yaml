version: "2"
sql:
  - engine: postgresql
    schema: migrations
    queries: sql
    gen:
      go:
        package: db
        out: internal/core/store/db
        sql_package: pgx/v5
        output_db_file_name: queries.sql.go
        output_models_file_name: rows.sql.go
        output_copyfrom_file_name: copyfrom.sql.go
        emit_pointers_for_null_types: true
        omit_unused_structs: true
        query_parameter_limit: 3
        initialisms: [id, url, api]
        rename:
          agent_ids: AgentIDs
          redirect_uri: RedirectURI
          redirect_uris: RedirectURIs
          mcp_client: MCPClient
          sso_attempt: SSOAttempt
        overrides:
          - { db_type: uuid, go_type: github.com/google/uuid.UUID }
          - { db_type: uuid, nullable: true, go_type: { import: github.com/google/uuid, type: UUID, pointer: true } }
          - { db_type: timestamptz, go_type: time.Time }
          - { db_type: timestamptz, nullable: true, go_type: { import: time, type: Time, pointer: true } }
          - { db_type: pg_catalog.interval, go_type: time.Duration }
          - { db_type: interval, go_type: time.Duration }
