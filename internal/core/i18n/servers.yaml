# What goes wrong in reaching a server, its sign-in or a model.
# The translations are written by a language model, to the glossaries in api/console/text.

- en: The server did not answer in time.
  pl: Serwer nie odpowiedział na czas.
  de: Der Server hat nicht rechtzeitig geantwortet.
- en: The request was cancelled before the server answered.
  pl: Żądanie anulowano, zanim serwer odpowiedział.
  de: Die Anfrage wurde abgebrochen, bevor der Server antwortete.
- en: The server closed the connection before it answered.
  pl: Serwer zamknął połączenie, zanim odpowiedział.
  de: Der Server hat die Verbindung vor der Antwort geschlossen.
- en: The connection broke before the server answered.
  pl: Połączenie zostało zerwane, zanim serwer odpowiedział.
  de: Die Verbindung brach ab, bevor der Server antwortete.
- en: The server's event stream ended before it answered.
  pl: Strumień zdarzeń serwera zakończył się przed odpowiedzią.
  de: Der Ereignisstrom des Servers endete vor der Antwort.
- en: The server needs a valid credential (HTTP 401).
  pl: Serwer wymaga ważnych poświadczeń (HTTP 401).
  de: Der Server verlangt gültige Zugangsdaten (HTTP 401).
- en: The server denied access (HTTP 403).
  pl: Serwer odmówił dostępu (HTTP 403).
  de: Der Server hat den Zugriff verweigert (HTTP 403).
- en: The server is limiting requests (HTTP 429).
  pl: Serwer ogranicza liczbę żądań (HTTP 429).
  de: Der Server drosselt die Anfragen (HTTP 429).
- en: The server failed (HTTP {n}).
  pl: Wystąpił błąd serwera (HTTP {n}).
  de: Der Server meldet einen Fehler (HTTP {n}).
- en: The server refused the request (HTTP {n}).
  pl: Serwer odrzucił żądanie (HTTP {n}).
  de: Der Server hat die Anfrage abgewiesen (HTTP {n}).
- en: The server answered with a redirect that a request cannot follow (HTTP {n}). Check the URL.
  pl: Serwer odpowiedział przekierowaniem, za którym żądanie nie może podążyć (HTTP {n}). Sprawdź URL.
  de: Der Server antwortete mit einer Weiterleitung, der eine Anfrage nicht folgen kann (HTTP {n}). Prüfen Sie die URL.
- en: The server answered with JSON-RPC error {code}.
  pl: Serwer odpowiedział błędem JSON-RPC {code}.
  de: Der Server antwortete mit dem JSON-RPC-Fehler {code}.
- en: The server does not speak MCP at this URL (HTTP {n}).
  pl: Pod tym adresem serwer nie obsługuje MCP (HTTP {n}).
  de: Der Server spricht unter dieser URL kein MCP (HTTP {n}).
- en: The server does not speak MCP at this URL.
  pl: Pod tym adresem serwer nie obsługuje MCP.
  de: Der Server spricht unter dieser URL kein MCP.
- en: The server's reply is empty or ends midway.
  pl: Odpowiedź serwera jest pusta lub urwana.
  de: Die Antwort des Servers ist leer oder bricht ab.
- en: The server's reply is not JSON-RPC.
  pl: Odpowiedź serwera nie jest w formacie JSON-RPC.
  de: Die Antwort des Servers ist kein JSON-RPC.
- en: The server's reply is not valid JSON-RPC.
  pl: Odpowiedź serwera nie jest poprawnym JSON-RPC.
  de: Die Antwort des Servers ist kein gültiges JSON-RPC.
- en: The server's reply holds neither a result object nor an error.
  pl: Odpowiedź serwera nie zawiera ani wyniku, ani błędu.
  de: Die Antwort des Servers enthält weder ein Ergebnis noch einen Fehler.
- en: The server's reply does not answer the request.
  pl: Odpowiedź serwera nie dotyczy tego żądania.
  de: Die Antwort des Servers passt nicht zur Anfrage.
- en: The server's reply is over the limit of {n} MiB.
  pl: Odpowiedź serwera przekracza limit {n} MiB.
  de: Die Antwort des Servers überschreitet das Limit von {n} MiB.
- en: The server lists its tools, but refused a call for want of access.
  pl: Serwer podaje listę narzędzi, ale odrzucił wywołanie z powodu braku dostępu.
  de: Der Server listet seine Tools auf, hat aber einen Aufruf mangels Zugriff abgewiesen.
- en: The server refused a request for want of access.
  pl: Serwer odrzucił żądanie z powodu braku dostępu.
  de: Der Server hat eine Anfrage mangels Zugriff abgewiesen.
- en: It wants wider access than the sign-in gave.
  pl: Wymaga szerszego dostępu, niż dało logowanie.
  de: Er verlangt mehr Zugriff, als die Anmeldung gewährt hat.
- en: The connection is switched off.
  pl: Połączenie jest wyłączone.
  de: Die Verbindung ist deaktiviert.
- en: The connection is not signed in.
  pl: Połączenie nie jest zalogowane.
  de: Die Verbindung ist nicht angemeldet.
- en: The connection's stored URL cannot be read.
  pl: Nie można odczytać zapisanego adresu URL połączenia.
  de: Die gespeicherte URL der Verbindung ist nicht lesbar.
- en: This URL has *** in place of a hidden part.
  pl: Ten URL ma *** w miejscu ukrytej części.
  de: Diese URL enthält *** anstelle eines verborgenen Teils.
- en: Enter the whole URL.
  pl: Wpisz pełny URL.
  de: Geben Sie die vollständige URL ein.
- en: A sign-in would show you the hidden part of this server's URL, and the server has not asked for one.
  pl: Logowanie pokazałoby ukrytą część adresu URL tego serwera, a serwer o nie nie prosił.
  de: Eine Anmeldung würde Ihnen den verborgenen Teil der URL zeigen, und der Server hat keine verlangt.
- en: An administrator can sign it in.
  pl: Może go zalogować administrator.
  de: Ein Administrator kann die Anmeldung vornehmen.
- en: The model's stored base URL cannot be read.
  pl: Nie można odczytać zapisanego bazowego adresu URL modelu.
  de: Die gespeicherte Basis-URL des Modells ist nicht lesbar.
- en: The connection's stored credential cannot be read.
  pl: Nie można odczytać zapisanych poświadczeń połączenia.
  de: Die gespeicherten Zugangsdaten der Verbindung sind nicht lesbar.
- en: Open {link} to authorize it.
  pl: Otwórz {link}, aby je autoryzować.
  de: Öffnen Sie {link}, um sie zu autorisieren.
- en: Someone who manages the organization's servers can open {link} to authorize it.
  pl: Osoba zarządzająca serwerami organizacji może otworzyć {link}, aby je autoryzować.
  de: Wer die Server der Organisation verwaltet, kann {link} öffnen, um sie zu autorisieren.
- en: "{host} answered with status {n}."
  pl: "{host} odpowiedział statusem {n}."
  de: "{host} antwortete mit Status {n}."
- en: "{host} had not finished answering when the request was cancelled."
  pl: "{host} nie skończył odpowiadać, gdy anulowano żądanie."
  de: "{host} hatte noch nicht fertig geantwortet, als die Anfrage abgebrochen wurde."
- en: "{host} does not resolve to an address."
  pl: Nazwa {host} nie wskazuje na żaden adres.
  de: "{host} lässt sich zu keiner Adresse auflösen."
- en: Check its spelling.
  pl: Sprawdź pisownię.
  de: Prüfen Sie die Schreibweise.
- en: Check its spelling, and that the DNS server that Sluice uses knows it.
  pl: Sprawdź pisownię oraz to, czy zna ją serwer DNS używany przez Sluice.
  de: Prüfen Sie die Schreibweise und ob der DNS-Server von Sluice den Namen kennt.
- en: "{host} did not accept a connection in time. Check that it is running and that no firewall is in the way."
  pl: "{host} nie przyjął połączenia na czas. Sprawdź, czy działa i czy nie blokuje go zapora."
  de: "{host} hat die Verbindung nicht rechtzeitig angenommen. Prüfen Sie, ob der Server läuft und keine Firewall im Weg ist."
- en: "{host} did not answer in time."
  pl: "{host} nie odpowiedział na czas."
  de: "{host} hat nicht rechtzeitig geantwortet."
- en: "{host} refused the connection. Check the port, and that it is running."
  pl: "{host} odrzucił połączenie. Sprawdź port i to, czy serwer działa."
  de: "{host} hat die Verbindung abgewiesen. Prüfen Sie den Port und ob der Server läuft."
- en: "{host} cannot be reached from the network that Sluice is on. Check the route, or set HTTPS_PROXY."
  pl: "{host} jest nieosiągalny z sieci, w której działa Sluice. Sprawdź trasę albo ustaw HTTPS_PROXY."
  de: "{host} ist aus dem Netz von Sluice nicht erreichbar. Prüfen Sie die Route, oder setzen Sie HTTPS_PROXY."
- en: "{host} has a certificate from an unknown authority. To trust it, an operator adds that authority to SLUICE_CA_FILE."
  pl: "{host} ma certyfikat od nieznanego urzędu. Aby mu zaufać, osoba utrzymująca Sluice dodaje ten urząd do SLUICE_CA_FILE."
  de: "{host} hat ein Zertifikat einer unbekannten Stelle. Um ihr zu vertrauen, trägt der Betreiber sie in SLUICE_CA_FILE ein."
- en: "{host} has a certificate for another name. Use the name that the certificate was issued for."
  pl: "{host} ma certyfikat na inną nazwę. Użyj nazwy, na którą go wystawiono."
  de: "{host} hat ein Zertifikat für einen anderen Namen. Verwenden Sie den Namen, für den es ausgestellt wurde."
- en: "{host} has a certificate that has expired or is not valid yet. Renew it, or check the clock."
  pl: "{host} ma certyfikat, który wygasł lub nie jest jeszcze ważny. Odnów go albo sprawdź zegar."
  de: "{host} hat ein Zertifikat, das abgelaufen oder noch nicht gültig ist. Erneuern Sie es, oder prüfen Sie die Uhr."
- en: "{host} does not speak TLS on that port. Check the port, and whether the URL should start with http://."
  pl: "{host} nie obsługuje TLS na tym porcie. Sprawdź port oraz to, czy URL nie powinien zaczynać się od http://."
  de: "{host} spricht auf diesem Port kein TLS. Prüfen Sie den Port und ob die URL mit http:// beginnen sollte."
- en: "{host} closed the connection before it had finished answering."
  pl: "{host} zamknął połączenie, zanim skończył odpowiadać."
  de: "{host} hat die Verbindung vor dem Ende der Antwort geschlossen."
- en: "{host} gave no usable HTTP answer. Check the URL and any custom headers."
  pl: "{host} nie dał użytecznej odpowiedzi HTTP. Sprawdź URL i własne nagłówki."
  de: "{host} gab keine brauchbare HTTP-Antwort. Prüfen Sie die URL und eigene Header."
- en: "{host} is {part}, which Sluice never connects to."
  pl: "{host} to {part}, z którym Sluice nigdy się nie łączy."
  de: "{host} ist {part}, mit der sich Sluice nie verbindet."
- en: "{host} resolves to {part}, which Sluice never connects to."
  pl: "{host} wskazuje na {part}, z którym Sluice nigdy się nie łączy."
  de: "{host} verweist auf {part}, mit der sich Sluice nie verbindet."
- en: "{host} is {part}."
  pl: "{host} to {part}."
  de: "{host} ist {part}."
- en: "{host} resolves to {part}."
  pl: "{host} wskazuje na {part}."
  de: "{host} verweist auf {part}."
- en: To reach this machine, write localhost and list the port in OUTBOUND_LOOPBACK_PORTS.
  pl: Aby połączyć się z tym komputerem, wpisz localhost i dodaj port do OUTBOUND_LOOPBACK_PORTS.
  de: Um diesen Rechner zu erreichen, schreiben Sie localhost und tragen den Port in OUTBOUND_LOOPBACK_PORTS ein.
- en: To allow it, an operator adds port {n} to OUTBOUND_LOOPBACK_PORTS.
  pl: Aby na to zezwolić, osoba utrzymująca Sluice dodaje port {n} do OUTBOUND_LOOPBACK_PORTS.
  de: Um das zu erlauben, trägt der Betreiber Port {n} in OUTBOUND_LOOPBACK_PORTS ein.
- en: To allow it, an operator adds the host to MCP_ALLOWED_HOSTS or OUTBOUND_PRIVATE_ALLOWLIST.
  pl: Aby na to zezwolić, osoba utrzymująca Sluice dodaje host do MCP_ALLOWED_HOSTS lub OUTBOUND_PRIVATE_ALLOWLIST.
  de: Um das zu erlauben, trägt der Betreiber den Host in MCP_ALLOWED_HOSTS oder OUTBOUND_PRIVATE_ALLOWLIST ein.
- en: To allow it, an operator adds the host to OUTBOUND_PRIVATE_ALLOWLIST.
  pl: Aby na to zezwolić, osoba utrzymująca Sluice dodaje host do OUTBOUND_PRIVATE_ALLOWLIST.
  de: Um das zu erlauben, trägt der Betreiber den Host in OUTBOUND_PRIVATE_ALLOWLIST ein.
- en: The URL is malformed.
  pl: URL jest nieprawidłowy.
  de: Die URL ist fehlerhaft.
- en: The URL has no valid host.
  pl: URL nie zawiera prawidłowego hosta.
  de: Die URL hat keinen gültigen Host.
- en: Write it like https://example.com/path.
  pl: Zapisz go w postaci https://example.com/path.
  de: Schreiben Sie sie wie https://example.com/path.
- en: The URL must start with https:// or http://.
  pl: URL musi zaczynać się od https:// lub http://.
  de: Die URL muss mit https:// oder http:// beginnen.
- en: The URL for {host} must start with https:// or http://.
  pl: URL serwera {host} musi zaczynać się od https:// lub http://.
  de: Die URL für {host} muss mit https:// oder http:// beginnen.
- en: The URL for {host} holds a user name or password. Take it out, and give the credential separately.
  pl: URL serwera {host} zawiera nazwę użytkownika lub hasło. Usuń je i podaj poświadczenia osobno.
  de: Die URL für {host} enthält einen Benutzernamen oder ein Passwort. Entfernen Sie das und geben Sie die Zugangsdaten getrennt an.
- en: The port in the URL for {host} must be from 1 to 65535.
  pl: Port w adresie serwera {host} musi być liczbą od 1 do 65535.
  de: Der Port in der URL für {host} muss zwischen 1 und 65535 liegen.
- en: Finding out how to sign in failed.
  pl: Nie udało się ustalić sposobu logowania.
  de: Die Art der Anmeldung ließ sich nicht ermitteln.
- en: Registering with the provider failed.
  pl: Rejestracja u dostawcy nie powiodła się.
  de: Die Registrierung beim Anbieter ist fehlgeschlagen.
- en: Asking for consent failed.
  pl: Prośba o zgodę nie powiodła się.
  de: Die Bitte um Zustimmung ist fehlgeschlagen.
- en: Exchanging the code for a token failed.
  pl: Wymiana kodu na token nie powiodła się.
  de: Der Tausch des Codes gegen ein Token ist fehlgeschlagen.
- en: Getting a token for the client failed.
  pl: Nie udało się uzyskać tokenu dla klienta.
  de: Der Abruf eines Tokens für den Client ist fehlgeschlagen.
- en: The sign-in was still being renewed when the time was up.
  pl: Odnawianie logowania nadal trwało, gdy skończył się czas.
  de: Die Anmeldung wurde noch erneuert, als die Zeit ablief.
- en: Its provider had not answered.
  pl: Dostawca nie odpowiedział.
  de: Der Anbieter hatte nicht geantwortet.
- en: Refreshing the token failed.
  pl: Odnowienie tokenu nie powiodło się.
  de: Die Erneuerung des Tokens ist fehlgeschlagen.
- en: Access was denied at the provider.
  pl: U dostawcy odmówiono dostępu.
  de: Der Zugriff wurde beim Anbieter verweigert.
- en: The provider answered {code}.
  pl: "Dostawca odpowiedział: {code}."
  de: Der Anbieter antwortete mit {code}.
- en: The provider issued no refresh token.
  pl: Dostawca nie wydał tokenu odświeżania.
  de: Der Anbieter hat kein Refresh-Token ausgestellt.
- en: Sign in again, and if the client was made by hand, check its ID and secret.
  pl: Zaloguj się ponownie, a jeśli klienta utworzono ręcznie, sprawdź jego identyfikator i sekret.
  de: Melden Sie sich erneut an, und prüfen Sie bei einem von Hand angelegten Client ID und Secret.
- en: "{host} publishes no OAuth metadata. It may take a token, or need no credential."
  pl: "{host} nie publikuje metadanych OAuth. Może przyjmować token albo nie wymagać poświadczeń."
  de: "{host} veröffentlicht keine OAuth-Metadaten. Vielleicht verlangt der Server ein Token oder gar keine Zugangsdaten."
- en: The provider does not let Sluice register itself.
  pl: Dostawca nie pozwala Sluice samodzielnie się zarejestrować.
  de: Der Anbieter erlaubt Sluice nicht, sich selbst zu registrieren.
- en: The provider refused to register Sluice.
  pl: Dostawca odmówił rejestracji Sluice.
  de: Der Anbieter hat die Registrierung von Sluice abgelehnt.
- en: Make a client by hand at the provider, with the callback URL {link}, and enter its ID and secret.
  pl: Utwórz ręcznie klienta u dostawcy, ze zwrotnym adresem {link}, i podaj jego identyfikator oraz sekret.
  de: Legen Sie beim Anbieter von Hand einen Client mit der Callback-URL {link} an und geben Sie dessen ID und Secret ein.
- en: The sign-in was not finished within 10 minutes.
  pl: Logowania nie ukończono w ciągu 10 minut.
  de: Die Anmeldung wurde nicht innerhalb von 10 Minuten abgeschlossen.
- en: Sluice knows of no such sign-in.
  pl: Sluice nie zna takiego logowania.
  de: Sluice kennt diese Anmeldung nicht.
- en: Start it again.
  pl: Rozpocznij je od nowa.
  de: Starten Sie sie neu.
- en: Someone else started this sign-in, and only they can finish it. Nothing was connected.
  pl: To logowanie rozpoczęła inna osoba i tylko ona może je dokończyć. Niczego nie połączono.
  de: Jemand anderes hat diese Anmeldung begonnen und kann sie allein abschließen. Es wurde nichts verbunden.
- en: The organization's OAuth client for this service was replaced or deleted.
  pl: Klient OAuth organizacji dla tej usługi został zastąpiony lub usunięty.
  de: Der OAuth-Client der Organisation für diesen Dienst wurde ersetzt oder gelöscht.
- en: The server refused a token that was fresh from its provider.
  pl: Serwer odrzucił token świeżo wydany przez dostawcę.
  de: Der Server hat ein frisch vom Anbieter ausgestelltes Token abgewiesen.
- en: The model had not finished its answer within the time limit.
  pl: Model nie skończył odpowiedzi w wyznaczonym czasie.
  de: Das Modell hat seine Antwort nicht im Zeitlimit beendet.
- en: The model's answer ended before it was complete.
  pl: Odpowiedź modelu urwała się przed końcem.
  de: Die Antwort des Modells brach vorzeitig ab.
- en: The model's server went silent.
  pl: Serwer modelu przestał odpowiadać.
  de: Der Server des Modells ist verstummt.
- en: The server's answer is not a model's. Check the model's base URL and provider.
  pl: Odpowiedź serwera nie pochodzi od modelu. Sprawdź bazowy URL i dostawcę modelu.
  de: Die Antwort des Servers ist nicht die eines Modells. Prüfen Sie Basis-URL und Anbieter des Modells.
- en: The model's account is out of credit or over its spend limit ({status}). Check its billing at the provider.
  pl: Konto modelu nie ma środków lub przekroczyło limit wydatków ({status}). Sprawdź rozliczenia u dostawcy.
  de: Das Konto des Modells hat kein Guthaben oder sein Ausgabenlimit überschritten ({status}). Prüfen Sie die Abrechnung beim Anbieter.
- en: The conversation is too long for the model ({status}). Start a new one, or give the agent fewer tools.
  pl: Rozmowa jest za długa dla modelu ({status}). Zacznij nową albo daj agentowi mniej narzędzi.
  de: Die Unterhaltung ist zu lang für das Modell ({status}). Beginnen Sie eine neue, oder geben Sie dem Agenten weniger Tools.
- en: The model's provider did not accept the API key ({status}). Check the model's key.
  pl: Dostawca modelu nie przyjął klucza API ({status}). Sprawdź klucz modelu.
  de: Der Anbieter des Modells hat den API-Schlüssel nicht akzeptiert ({status}). Prüfen Sie den Schlüssel.
- en: The provider has no such model at that address ({status}). Check the model's name and base URL.
  pl: Dostawca nie ma takiego modelu pod tym adresem ({status}). Sprawdź nazwę modelu i bazowy URL.
  de: Der Anbieter hat unter dieser Adresse kein solches Modell ({status}). Prüfen Sie Namen und Basis-URL.
- en: The model's provider is limiting the rate of requests ({status}).
  pl: Dostawca modelu ogranicza liczbę żądań ({status}).
  de: Der Anbieter des Modells drosselt die Anfragen ({status}).
- en: The model's provider is overloaded or unavailable ({status}).
  pl: Dostawca modelu jest przeciążony lub niedostępny ({status}).
  de: Der Anbieter des Modells ist überlastet oder nicht verfügbar ({status}).
- en: The model's provider failed to answer ({status}).
  pl: Dostawca modelu nie zdołał odpowiedzieć ({status}).
  de: Der Anbieter des Modells konnte nicht antworten ({status}).
- en: The model's provider refused the request ({status}). Check the model's name, provider and base URL.
  pl: Dostawca modelu odrzucił żądanie ({status}). Sprawdź nazwę modelu, dostawcę i bazowy URL.
  de: Der Anbieter des Modells hat die Anfrage abgewiesen ({status}). Prüfen Sie Namen, Anbieter und Basis-URL.
