# Written by a language model, to the glossary in api/console/text/pl.yaml.

mcpjson.file_empty: Plik jest pusty.
mcpjson.file_malformed: "Plik nie jest JSON-em w miejscu: {{.Position}}. Poszukaj tam brakującego przecinka lub nawiasu, cudzysłowu drukarskiego albo tekstu wokół JSON-a, na przykład ogranicznika kodu."
mcpjson.file_too_complex: Plik przekracza limit obiektów i list ({{.Limit}}). Skopiuj jego serwery do osobnego pliku.
mcpjson.no_servers: Plik nie wymienia serwerów pod "mcpServers", "servers" ani "mcp".
mcpjson.too_many_servers: Plik wymienia więcej serwerów, niż pozwala limit ({{.Limit}}).
