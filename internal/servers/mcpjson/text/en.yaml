mcpjson.file_empty: The file is empty.
mcpjson.file_malformed: The file is not JSON at {{.Position}}. Look there for a missing comma or bracket, a curly quote, or text around the JSON such as a code fence.
mcpjson.file_too_complex: The file is past the limit of {{.Limit}} objects and lists. Copy its servers into one of their own.
mcpjson.no_servers: The file lists no servers under "mcpServers", "servers" or "mcp".
mcpjson.too_many_servers: The file lists more than the limit of {{.Limit}} servers.
