# Written by a language model, to the glossary in api/console/text/de.yaml.

catalog.blank: Dieses Feld darf nicht leer sein.
catalog.has_address: "{{.Name}} hat bereits eine Adresse. Lassen Sie das weg, oder fügen Sie einen eigenen Dienst hinzu."
catalog.has_controls: Dieses Feld darf keine Zeilenumbrüche oder Steuerzeichen enthalten.
catalog.host_part_malformed: "Das ist Teil eines Hostnamens: Buchstaben, Ziffern, Punkte und Bindestriche, ohne https:// und Pfad."
catalog.key_in_catalog: Diese Kennung ist im Katalog schon vergeben, an {{.Name}}.
catalog.key_malformed: Verwenden Sie bis zu 32 Kleinbuchstaben, Ziffern und Bindestriche, beginnend mit einem Buchstaben oder einer Ziffer.
catalog.key_reserved: Der Schlüssel "platform" und Schlüssel, die mit "sluice" beginnen, sind den eigenen Tools von Sluice vorbehalten.
catalog.key_taken: Die Organisation hat schon einen Dienst mit der Kennung {{.Key}}.
catalog.no_one_address: "{{.Name}} hat keine feste Adresse. Geben Sie die Ihres Servers ein."
catalog.no_such_variable: Der Dienst hat keine Variable {{.Name}}.
catalog.not_own: "{{.Name}} ist kein eigener Dienst der Organisation und lässt sich nicht ändern. Fügen Sie einen Dienst unter einem anderen Schlüssel hinzu."
catalog.too_many_services: Eine Organisation kann {{.Limit}} Dienste hinzufügen. Löschen Sie zuerst einen.
catalog.variable_needed: Die Adresse des Servers braucht diesen Wert.
