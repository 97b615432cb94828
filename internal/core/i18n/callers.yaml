# Labels of who asks. The first that fits counts, so those that end in an address come first: a name cannot imitate that end.
# The translations are written by a language model, to the glossaries in api/console/text.

- en: "{name} (MCP client of {email})"
  pl: "{name} (klient MCP użytkownika {email})"
  de: "{name} (MCP-Client von {email})"
- en: "{name} (key of {email})"
  pl: "{name} (klucz użytkownika {email})"
  de: "{name} (Schlüssel von {email})"
- en: "{name} (key of service account {holder})"
  pl: "{name} (klucz konta technicznego {holder})"
  de: "{name} (Schlüssel des Dienstkontos {holder})"
- en: "{caller}, through the agent {agent}"
  pl: "{caller}, przez agenta {agent}"
  de: "{caller}, über den Agenten {agent}"
- en: A run for {caller}
  pl: "Przebieg dla: {caller}"
  de: Ein Lauf für {caller}
- en: A search for {caller}
  pl: "Wyszukiwanie dla: {caller}"
  de: Eine Suche für {caller}
