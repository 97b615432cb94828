# Written by a language model, to the glossary in api/console/text/de.yaml.

egress.allow_host: Um das zu erlauben, trägt der Betreiber den Host in OUTBOUND_PRIVATE_ALLOWLIST ein.
egress.allow_mcp_host: Um das zu erlauben, trägt der Betreiber den Host in MCP_ALLOWED_HOSTS oder OUTBOUND_PRIVATE_ALLOWLIST ein.
egress.allow_port: Um das zu erlauben, trägt der Betreiber Port {{.Port}} in OUTBOUND_LOOPBACK_PORTS ein.
egress.blocked: "{{.What}}. {{.Advice}}"
egress.cancelled: "{{.Host}} hatte noch nicht fertig geantwortet, als die Anfrage abgebrochen wurde."
egress.certificate_expired: "{{.Host}} hat ein Zertifikat, das abgelaufen oder noch nicht gültig ist. Erneuern Sie es, oder prüfen Sie die Uhr."
egress.certificate_name: "{{.Host}} hat ein Zertifikat für einen anderen Namen. Verwenden Sie den Namen, für den es ausgestellt wurde."
egress.certificate_unverified: "{{.Host}} hat ein Zertifikat, das sich nicht prüfen ließ. Prüfen Sie seine Kette, und bei einer privaten Zertifizierungsstelle SLUICE_CA_FILE."
egress.class.disguised: eine in IPv6 eingebettete IPv4-Adresse
egress.class.link_local: eine Link-Local-Adresse
egress.class.loopback: eine Loopback-Adresse
egress.class.metadata: eine Cloud-Metadaten-Adresse
egress.class.multicast: eine Multicast- oder Broadcast-Adresse
egress.class.private: eine private Adresse
egress.class.reserved: eine reservierte Adresse
egress.class.shared: eine geteilte Adresse (Carrier-Grade NAT)
egress.class.special: eine Adresse für besondere Zwecke
egress.class.unspecified: eine unbestimmte Adresse
egress.closed_early: "{{.Host}} hat die Verbindung vor dem Ende der Antwort geschlossen."
egress.dial_timeout: "{{.Host}} hat die Verbindung nicht rechtzeitig angenommen. Prüfen Sie, ob der Server läuft und keine Firewall im Weg ist."
egress.handshake_refused: "{{.Host}} hat den TLS-Handshake abgelehnt. Vielleicht wird ein Client-Zertifikat oder eine TLS-Version vor 1.2 verlangt."
egress.has_interface: "{{.Host}} ist mit einer Netzwerkschnittstelle angegeben, über die Sluice sich nie verbindet."
egress.is: "{{.Host}} ist {{.Class}}"
egress.lookup_failed: "{{.Host}} lässt sich zu keiner Adresse auflösen. Prüfen Sie die Schreibweise und ob der DNS-Server von Sluice den Namen kennt."
egress.never_connects: "{{.What}}, mit der sich Sluice nie verbindet."
egress.no_host: Die URL hat keinen gültigen Host. Schreiben Sie sie wie https://example.com/path.
egress.not_http: "{{.Host}} gab keine brauchbare HTTP-Antwort. Prüfen Sie die URL und eigene Header."
egress.not_tls: "{{.Host}} spricht auf diesem Port kein TLS. Prüfen Sie den Port und ob die URL mit http:// beginnen sollte."
egress.odd_address: "{{.Host}} ist weder ein Name noch eine einfache IP-Adresse. Schreiben Sie eine Adresse als vier Dezimalzahlen ohne führende Nullen."
egress.own_port: "{{.What}}, und Port {{.Port}} gehört Sluice oder seinen Datenbanken, sodass OUTBOUND_LOOPBACK_PORTS ihn nicht öffnen kann."
egress.port_out_of_range: Der Port in der URL für {{.Host}} muss zwischen 1 und 65535 liegen.
egress.proxy_failed: "{{.Proxy}} konnte den Server nicht erreichen (HTTP {{.Status}}). Prüfen Sie, ob der Server läuft."
egress.proxy_refused_address: "{{.Proxy}} hat die Anfrage abgelehnt (HTTP {{.Status}}). Falls er nach Domains filtert, setzen Sie SLUICE_PROXY_BY_NAME."
egress.proxy_refused_name: "{{.Proxy}} hat die Anfrage abgelehnt (HTTP {{.Status}}). Erlauben Sie den Host dort, oder tragen Sie ihn in NO_PROXY ein."
egress.proxy_wants_sign_in: "{{.Proxy}} verlangt eine Anmeldung (HTTP 407). Prüfen Sie Benutzername und Passwort in HTTP_PROXY und HTTPS_PROXY."
egress.public_to_loopback: Ein öffentlicher Server darf Sluice nicht dorthin schicken, auch nicht an einen Port in OUTBOUND_LOOPBACK_PORTS.
egress.public_to_private: Nur ein Server, dessen eigener Host in OUTBOUND_PRIVATE_ALLOWLIST oder MCP_ALLOWED_HOSTS steht, darf Sluice dorthin schicken.
egress.redirect_changes_method: "{{.Host}} verlangt, ein {{.Method}} als GET zu wiederholen. Verwenden Sie die URL, zu der weitergeleitet wird."
egress.redirect_malformed: "{{.Host}} verweist auf eine fehlerhafte URL. Sagen Sie es dem Betreiber."
egress.redirect_not_followed: Der Server hat mit einer Weiterleitung geantwortet, der Sluice nicht folgt. {{.Cause}}
egress.redirect_of_form: "{{.Host}} leitet ein Formular, das Zugangsdaten enthalten kann, zu einem anderen Ursprung. Verwenden Sie dessen URL."
egress.redirect_to_http: "{{.Host}} verweist von HTTPS auf einfaches HTTP. Prüfen Sie die URL und ob sie einen Schrägstrich am Ende braucht."
egress.refused: "{{.Host}} hat die Verbindung abgewiesen. Prüfen Sie den Port und ob der Server läuft."
egress.resolves_to: "{{.Host}} verweist auf {{.Class}}"
egress.the_proxy: Der Proxy {{.Host}}
egress.the_server: Der Server
egress.timeout: "{{.Host}} hat nicht rechtzeitig geantwortet."
egress.too_many_redirects: "{{.Host}} hat nach fünf Weiterleitungen noch immer weitergeleitet. Verwenden Sie die URL, bei der sie enden."
egress.unknown_authority: "{{.Host}} hat ein Zertifikat einer unbekannten Stelle. Um ihr zu vertrauen, trägt der Betreiber sie in SLUICE_CA_FILE ein."
egress.unreachable: "{{.Host}} ist aus dem Netz von Sluice nicht erreichbar. Prüfen Sie die Route, oder setzen Sie HTTPS_PROXY."
egress.unresolved: "{{.Host}} lässt sich zu keiner Adresse auflösen. Prüfen Sie die Schreibweise."
egress.url.scheme: Die URL muss mit https:// oder http:// beginnen.
egress.url.space: Die URL ist fehlerhaft. Schreiben Sie jedes Leerzeichen als %20.
egress.url.user: Die URL enthält einen Benutzernamen oder ein Passwort. Entfernen Sie das, und geben Sie die Zugangsdaten getrennt an.
egress.url_for_host.scheme: Die URL für {{.Host}} muss mit https:// oder http:// beginnen.
egress.url_for_host.space: Die URL für {{.Host}} ist fehlerhaft. Schreiben Sie jedes Leerzeichen als %20.
egress.url_for_host.user: Die URL für {{.Host}} enthält einen Benutzernamen oder ein Passwort. Entfernen Sie das und geben Sie die Zugangsdaten getrennt an.
egress.url_malformed: Die URL ist fehlerhaft. Schreiben Sie sie wie https://example.com/path.
egress.write_localhost: Um diesen Rechner zu erreichen, schreiben Sie localhost und tragen den Port in OUTBOUND_LOOPBACK_PORTS ein.
