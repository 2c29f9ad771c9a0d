package dev.chartermcp.core.settings;

import dev.chartermcp.core.request.Hosts;
import dev.chartermcp.spi.contract.Credentials;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** That a secret may be sent to an origin in some way. */
record CredentialFlow(Secret secret, String origin, String way) {

    private static final Secret OF_ANY_USER = new Secret("");

    static Set<CredentialFlow> of(RemoteBackend backend) {
        Credentials declared = backend.declared();
        Set<CredentialFlow> flows = new HashSet<>();
        add(
                backend,
                backend.url(),
                declared.schemes().stream().map(Credentials.Scheme::name).toList(),
                flows);
        backend.servers()
                .forEach((server, url) -> server.operations()
                        .forEach(id -> add(
                                backend, url, declared.operations().getOrDefault(id, declared.usualNames()), flows)));
        if (backend.client() != null) {
            URI tokenUrl = backend.client().tokenUrl();
            flows.add(new CredentialFlow(backend.client().secret(), Hosts.originOf(tokenUrl), tokenUrl.getRawPath()));
        }
        return flows;
    }

    private static void add(RemoteBackend backend, URI url, List<String> taken, Set<CredentialFlow> flows) {
        String origin = Hosts.originOf(url);
        List<Credentials.Scheme> schemes = backend.declared().schemes();
        for (Credentials.Scheme scheme : schemes) {
            Secret own = backend.schemeCredentials().get(scheme.name());
            if (own != null && taken.contains(scheme.name())) {
                flows.add(new CredentialFlow(own, origin, wayOf(scheme)));
            }
        }
        // A fetched token stands or falls with the secret that gets it.
        Secret operators = backend.client() == null
                ? backend.credential()
                : backend.client().secret();
        Secret token = backend.actAs().usesUsersCredential() ? OF_ANY_USER : operators;
        if (token != null) {
            String usual = schemes.size() == 1 ? wayOf(schemes.get(0)) : Credentials.Type.BEARER.name();
            flows.add(new CredentialFlow(token, origin, backend.authHeader() == null ? usual : backend.authHeader()));
        }
    }

    private static String wayOf(Credentials.Scheme scheme) {
        return scheme.type() + (scheme.field() == null ? "" : " " + scheme.field());
    }
}
