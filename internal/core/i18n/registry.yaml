# Why a sync of the registry skipped a record.
# The translations are written by a language model, to the glossaries in api/console/text.

- en: It has no server.name.
  pl: Brakuje pola server.name.
  de: Das Feld server.name fehlt.
- en: Its name is not of the form com.example/wiki.
  pl: Nazwa nie ma postaci com.example/wiki.
  de: Der Name hat nicht die Form com.example/wiki.
- en: It has no status in its _meta.
  pl: W _meta brakuje pola status.
  de: In _meta fehlt das Feld status.
- en: It has no isLatest in its _meta.
  pl: W _meta brakuje pola isLatest.
  de: In _meta fehlt das Feld isLatest.
- en: Its status is {value}, and must be active, deprecated or deleted.
  pl: Status to {value}, a musi to być active, deprecated lub deleted.
  de: Der Status ist {value}, muss aber active, deprecated oder deleted sein.
- en: It is not text in UTF-8.
  pl: To nie jest tekst w UTF-8.
  de: Das ist kein Text in UTF-8.
- en: It is not a JSON object.
  pl: To nie jest obiekt JSON.
  de: Das ist kein JSON-Objekt.
- en: It is not well-formed JSON.
  pl: To nie jest poprawny JSON.
  de: Das ist kein wohlgeformtes JSON.
- en: It has the key {key} twice.
  pl: Klucz {key} występuje dwa razy.
  de: Der Schlüssel {key} kommt zweimal vor.
- en: The value of {key} has the wrong type.
  pl: Wartość {key} ma niewłaściwy typ.
  de: Der Wert von {key} hat den falschen Typ.
- en: Its remote cannot be used.
  pl: Nie można użyć adresu zdalnego.
  de: Die Remote-Angabe ist nicht nutzbar.
- en: It is over the limit of {n} KiB.
  pl: Przekracza limit {n} KiB.
  de: Sie überschreitet das Limit von {n} KiB.
- en: It holds a NUL character.
  pl: Zawiera znak NUL.
  de: Sie enthält ein NUL-Zeichen.
- en: Its URL does not begin with https://.
  pl: URL nie zaczyna się od https://.
  de: Die URL beginnt nicht mit https://.
- en: Its type is {value}, and must be streamable-http or sse.
  pl: Typ to {value}, a musi to być streamable-http lub sse.
  de: Der Typ ist {value}, muss aber streamable-http oder sse sein.
- en: Its URL is longer than the limit of {n} bytes.
  pl: URL przekracza limit {n} bajtów.
  de: Die URL überschreitet das Limit von {n} Bytes.
- en: Its URL is malformed.
  pl: URL jest niepoprawny.
  de: Die URL ist fehlerhaft.
- en: Its URL holds a user name or a password.
  pl: URL zawiera nazwę użytkownika lub hasło.
  de: Die URL enthält einen Benutzernamen oder ein Passwort.
- en: It has more than the limit of {n} headers.
  pl: Przekracza limit {n} nagłówków.
  de: Sie überschreitet das Limit von {n} Headern.
- en: The name of one of its headers is malformed.
  pl: Nazwa jednego z nagłówków jest niepoprawna.
  de: Der Name eines Headers ist fehlerhaft.
