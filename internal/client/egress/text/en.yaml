egress.allow_host: To allow it, an operator adds the host to OUTBOUND_PRIVATE_ALLOWLIST.
egress.allow_mcp_host: To allow it, an operator adds the host to MCP_ALLOWED_HOSTS or OUTBOUND_PRIVATE_ALLOWLIST.
egress.allow_port: To allow it, an operator adds port {{.Port}} to OUTBOUND_LOOPBACK_PORTS.
egress.blocked: "{{.What}}. {{.Advice}}"
egress.cancelled: "{{.Host}} had not finished answering when the request was cancelled."
egress.certificate_expired: "{{.Host}} has a certificate that has expired or is not valid yet. Renew it, or check the clock."
egress.certificate_name: "{{.Host}} has a certificate for another name. Use the name that the certificate was issued for."
egress.certificate_unverified: "{{.Host}} has a certificate that could not be verified. Check its chain, and SLUICE_CA_FILE for a private authority."
egress.class.disguised: an IPv4 address wrapped in IPv6
egress.class.link_local: a link-local address
egress.class.loopback: a loopback address
egress.class.metadata: a cloud metadata address
egress.class.multicast: a multicast or broadcast address
egress.class.private: a private address
egress.class.reserved: a reserved address
egress.class.shared: a shared (carrier-grade NAT) address
egress.class.special: a special-purpose address
egress.class.unspecified: an unspecified address
egress.closed_early: "{{.Host}} closed the connection before it had finished answering."
egress.dial_timeout: "{{.Host}} did not accept a connection in time. Check that it is running and that no firewall is in the way."
egress.handshake_refused: "{{.Host}} refused the TLS handshake. It may want a client certificate, or a TLS version older than 1.2."
egress.has_interface: "{{.Host}} is given with a network interface, which Sluice never connects through."
egress.is: "{{.Host}} is {{.Class}}"
egress.lookup_failed: "{{.Host}} does not resolve to an address. Check its spelling, and that the DNS server that Sluice uses knows it."
egress.never_connects: "{{.What}}, which Sluice never connects to."
egress.no_host: The URL has no valid host. Write it like https://example.com/path.
egress.not_http: "{{.Host}} gave no usable HTTP answer. Check the URL and any custom headers."
egress.not_tls: "{{.Host}} does not speak TLS on that port. Check the port, and whether the URL should start with http://."
egress.odd_address: "{{.Host}} is neither a name nor a plain IP address. Write an address as four decimal numbers without leading zeros."
egress.own_port: "{{.What}}, and port {{.Port}} belongs to Sluice or its databases, so OUTBOUND_LOOPBACK_PORTS cannot open it."
egress.port_out_of_range: The port in the URL for {{.Host}} must be from 1 to 65535.
egress.proxy_failed: "{{.Proxy}} could not reach the server (HTTP {{.Status}}). Check that the server is running."
egress.proxy_refused_address: "{{.Proxy}} refused the request (HTTP {{.Status}}). If it filters by domain, set SLUICE_PROXY_BY_NAME."
egress.proxy_refused_name: "{{.Proxy}} refused the request (HTTP {{.Status}}). Allow the host there, or add it to NO_PROXY."
egress.proxy_wants_sign_in: "{{.Proxy}} wants a sign-in (HTTP 407). Check the user name and password in HTTP_PROXY and HTTPS_PROXY."
egress.public_to_loopback: A public server may not send Sluice there, even to a port in OUTBOUND_LOOPBACK_PORTS.
egress.public_to_private: Only a server whose own host is named in OUTBOUND_PRIVATE_ALLOWLIST or MCP_ALLOWED_HOSTS may send Sluice there.
egress.redirect_changes_method: "{{.Host}} asks for a {{.Method}} to be repeated as a GET. Use the URL that it redirects to."
egress.redirect_malformed: "{{.Host}} points at a malformed URL. Tell whoever runs it."
egress.redirect_not_followed: The server answered with a redirect that Sluice does not follow. {{.Cause}}
egress.redirect_of_form: "{{.Host}} points a form, which may hold credentials, at another origin. Use that origin's URL."
egress.redirect_to_http: "{{.Host}} points from HTTPS to plain HTTP. Check the URL, and whether it needs a final slash."
egress.refused: "{{.Host}} refused the connection. Check the port, and that it is running."
egress.resolves_to: "{{.Host}} resolves to {{.Class}}"
egress.the_proxy: The proxy {{.Host}}
egress.the_server: The server
egress.timeout: "{{.Host}} did not answer in time."
egress.too_many_redirects: "{{.Host}} was still redirecting after five redirects. Use the URL that they end at."
egress.unknown_authority: "{{.Host}} has a certificate from an unknown authority. To trust it, an operator adds that authority to SLUICE_CA_FILE."
egress.unreachable: "{{.Host}} cannot be reached from the network that Sluice is on. Check the route, or set HTTPS_PROXY."
egress.unresolved: "{{.Host}} does not resolve to an address. Check its spelling."
egress.url.scheme: The URL must start with https:// or http://.
egress.url.space: The URL is malformed. Write each space as %20.
egress.url.user: The URL holds a user name or password. Take it out, and give the credential separately.
egress.url_for_host.scheme: The URL for {{.Host}} must start with https:// or http://.
egress.url_for_host.space: The URL for {{.Host}} is malformed. Write each space as %20.
egress.url_for_host.user: The URL for {{.Host}} holds a user name or password. Take it out, and give the credential separately.
egress.url_malformed: The URL is malformed. Write it like https://example.com/path.
egress.write_localhost: To reach this machine, write localhost and list the port in OUTBOUND_LOOPBACK_PORTS.
