# Written by a language model, to the glossary in api/console/text/pl.yaml.

egress.allow_host: Aby na to zezwolić, osoba utrzymująca Sluice dodaje host do OUTBOUND_PRIVATE_ALLOWLIST.
egress.allow_mcp_host: Aby na to zezwolić, osoba utrzymująca Sluice dodaje host do MCP_ALLOWED_HOSTS lub OUTBOUND_PRIVATE_ALLOWLIST.
egress.allow_port: Aby na to zezwolić, osoba utrzymująca Sluice dodaje port {{.Port}} do OUTBOUND_LOOPBACK_PORTS.
egress.blocked: "{{.What}}. {{.Advice}}"
egress.cancelled: "{{.Host}} nie skończył odpowiadać, gdy anulowano żądanie."
egress.certificate_expired: "{{.Host}} ma certyfikat, który wygasł lub nie jest jeszcze ważny. Odnów go albo sprawdź zegar."
egress.certificate_name: "{{.Host}} ma certyfikat na inną nazwę. Użyj nazwy, na którą go wystawiono."
egress.certificate_unverified: "{{.Host}} ma certyfikat, którego nie udało się zweryfikować. Sprawdź jego łańcuch, a dla prywatnego urzędu SLUICE_CA_FILE."
egress.class.disguised: adres IPv4 osadzony w IPv6
egress.class.link_local: adres link-local
egress.class.loopback: adres pętli zwrotnej
egress.class.metadata: adres metadanych chmury
egress.class.multicast: adres multicast lub rozgłoszeniowy
egress.class.private: adres prywatny
egress.class.reserved: adres zarezerwowany
egress.class.shared: adres współdzielony (CGNAT)
egress.class.special: adres specjalnego przeznaczenia
egress.class.unspecified: adres nieokreślony
egress.closed_early: "{{.Host}} zamknął połączenie, zanim skończył odpowiadać."
egress.dial_timeout: "{{.Host}} nie przyjął połączenia na czas. Sprawdź, czy działa i czy nie blokuje go zapora."
egress.handshake_refused: "{{.Host}} odrzucił uzgadnianie TLS. Może wymagać certyfikatu klienta albo wersji TLS starszej niż 1.2."
egress.has_interface: "{{.Host}} podano z interfejsem sieciowym, przez który Sluice nigdy się nie łączy."
egress.is: "{{.Host}} to {{.Class}}"
egress.lookup_failed: Nazwa {{.Host}} nie wskazuje na żaden adres. Sprawdź pisownię oraz to, czy zna ją serwer DNS używany przez Sluice.
egress.never_connects: "{{.What}}, z którym Sluice nigdy się nie łączy."
egress.no_host: URL nie zawiera prawidłowego hosta. Zapisz go w postaci https://example.com/path.
egress.not_http: "{{.Host}} nie dał użytecznej odpowiedzi HTTP. Sprawdź URL i własne nagłówki."
egress.not_tls: "{{.Host}} nie obsługuje TLS na tym porcie. Sprawdź port oraz to, czy URL nie powinien zaczynać się od http://."
egress.odd_address: "{{.Host}} nie jest ani nazwą, ani zwykłym adresem IP. Zapisz adres jako cztery liczby dziesiętne bez zer wiodących."
egress.own_port: "{{.What}}, a port {{.Port}} należy do Sluice lub jego baz danych, więc OUTBOUND_LOOPBACK_PORTS nie może go otworzyć."
egress.port_out_of_range: Port w adresie serwera {{.Host}} musi być liczbą od 1 do 65535.
egress.proxy_failed: "{{.Proxy}} nie dotarł do serwera (HTTP {{.Status}}). Sprawdź, czy serwer działa."
egress.proxy_refused_address: "{{.Proxy}} odrzucił żądanie (HTTP {{.Status}}). Jeśli filtruje według domen, ustaw SLUICE_PROXY_BY_NAME."
egress.proxy_refused_name: "{{.Proxy}} odrzucił żądanie (HTTP {{.Status}}). Zezwól tam na ten host albo dodaj go do NO_PROXY."
egress.proxy_wants_sign_in: "{{.Proxy}} wymaga logowania (HTTP 407). Sprawdź nazwę użytkownika i hasło w HTTP_PROXY i HTTPS_PROXY."
egress.public_to_loopback: Serwer publiczny nie może tam kierować Sluice, nawet na port z OUTBOUND_LOOPBACK_PORTS.
egress.public_to_private: Kierować tam Sluice może tylko serwer, którego host jest wymieniony w OUTBOUND_PRIVATE_ALLOWLIST lub MCP_ALLOWED_HOSTS.
egress.redirect_changes_method: "{{.Host}} żąda powtórzenia {{.Method}} jako GET. Użyj adresu URL, na który przekierowuje."
egress.redirect_malformed: "{{.Host}} wskazuje nieprawidłowy URL. Powiadom osobę, która go prowadzi."
egress.redirect_not_followed: Serwer odpowiedział przekierowaniem, za którym Sluice nie podąża. {{.Cause}}
egress.redirect_of_form: "{{.Host}} kieruje formularz, który może zawierać poświadczenia, do innej domeny. Użyj adresu URL tej domeny."
egress.redirect_to_http: "{{.Host}} kieruje z HTTPS na zwykły HTTP. Sprawdź URL i to, czy nie wymaga końcowego ukośnika."
egress.refused: "{{.Host}} odrzucił połączenie. Sprawdź port i to, czy serwer działa."
egress.resolves_to: "{{.Host}} wskazuje na {{.Class}}"
egress.the_proxy: Serwer proxy {{.Host}}
egress.the_server: Serwer
egress.timeout: "{{.Host}} nie odpowiedział na czas."
egress.too_many_redirects: "{{.Host}} po pięciu przekierowaniach nadal przekierowywał. Użyj adresu URL, na którym się kończą."
egress.unknown_authority: "{{.Host}} ma certyfikat od nieznanego urzędu. Aby mu zaufać, osoba utrzymująca Sluice dodaje ten urząd do SLUICE_CA_FILE."
egress.unreachable: "{{.Host}} jest nieosiągalny z sieci, w której działa Sluice. Sprawdź trasę albo ustaw HTTPS_PROXY."
egress.unresolved: Nazwa {{.Host}} nie wskazuje na żaden adres. Sprawdź pisownię.
egress.url.scheme: URL musi zaczynać się od https:// lub http://.
egress.url.space: URL jest nieprawidłowy. Każdą spację zapisz jako %20.
egress.url.user: URL zawiera nazwę użytkownika lub hasło. Usuń je i podaj poświadczenia osobno.
egress.url_for_host.scheme: URL serwera {{.Host}} musi zaczynać się od https:// lub http://.
egress.url_for_host.space: URL serwera {{.Host}} jest nieprawidłowy. Każdą spację zapisz jako %20.
egress.url_for_host.user: URL serwera {{.Host}} zawiera nazwę użytkownika lub hasło. Usuń je i podaj poświadczenia osobno.
egress.url_malformed: URL jest nieprawidłowy. Zapisz go w postaci https://example.com/path.
egress.write_localhost: Aby połączyć się z tym komputerem, wpisz localhost i dodaj port do OUTBOUND_LOOPBACK_PORTS.
