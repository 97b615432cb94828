# What can stand for {part} in another entry.
# The translations are written by a language model, to the glossaries in api/console/text.

- en: a private address
  pl: adres prywatny
  de: eine private Adresse
- en: a shared (carrier-grade NAT) address
  pl: adres współdzielony (CGNAT)
  de: eine geteilte Adresse (Carrier-Grade NAT)
- en: a special-purpose address
  pl: adres specjalnego przeznaczenia
  de: eine Adresse für besondere Zwecke
- en: a loopback address
  pl: adres pętli zwrotnej
  de: eine Loopback-Adresse
- en: a link-local address
  pl: adres link-local
  de: eine Link-Local-Adresse
- en: a cloud metadata address
  pl: adres metadanych chmury
  de: eine Cloud-Metadaten-Adresse
- en: an unspecified address
  pl: adres nieokreślony
  de: eine unbestimmte Adresse
- en: a multicast or broadcast address
  pl: adres multicast lub rozgłoszeniowy
  de: eine Multicast- oder Broadcast-Adresse
- en: an IPv4 address wrapped in IPv6
  pl: adres IPv4 osadzony w IPv6
  de: eine in IPv6 eingebettete IPv4-Adresse
- en: a reserved address
  pl: adres zarezerwowany
  de: eine reservierte Adresse
- en: owner
  pl: Właściciel
  de: Inhaber
- en: admin
  pl: Administrator
  de: Admin
- en: builder
  pl: Twórca
  de: Entwickler
- en: operator
  pl: Operator
  de: Operator
- en: member
  pl: Członek
  de: Mitglied
- en: viewer
  pl: Czytelnik
  de: Leser
