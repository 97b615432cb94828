# Written by a language model, to the glossary in api/console/text/de.yaml.

mcpjson.file_empty: Die Datei ist leer.
mcpjson.file_malformed: Die Datei ist bei {{.Position}} kein JSON. Suchen Sie dort nach einem fehlenden Komma oder einer Klammer, einem typografischen Anführungszeichen oder Text um das JSON, etwa einer Code-Begrenzung.
mcpjson.file_too_complex: Die Datei überschreitet das Limit von {{.Limit}} Objekten und Listen. Kopieren Sie ihre Server in eine eigene Datei.
mcpjson.no_servers: Die Datei nennt unter "mcpServers", "servers" oder "mcp" keine Server.
mcpjson.too_many_servers: Die Datei nennt mehr als das Limit von {{.Limit}} Servern.
