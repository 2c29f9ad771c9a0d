package dev.chartermcp.pact.record;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.boot.standalone.CharterServer;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.UserCheck;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.pact.model.StateUse;
import dev.chartermcp.pact.source.Placeholders;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Catalogue;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A running server that was made from a {@link ConsumerSetup}, called over HTTP as a client would. For one thread. */
public final class ConsumerServer {
    private final LoopbackClient client = new LoopbackClient();
    private final ConsumerSetup setup;
    private final String url;
    private final Catalogues catalogues;
    private final UserCheck users;

    /** {@code url} is where the server's paths begin. */
    public ConsumerServer(ConsumerSetup setup, String url, Catalogues catalogues, UserCheck users) {
        this.setup = setup;
        this.url = url;
        this.catalogues = catalogues;
        this.users = users;
    }

    public static ConsumerServer of(ConsumerSetup setup, CharterServer server) {
        return new ConsumerServer(
                setup,
                "http://127.0.0.1:" + server.port(),
                server.bean(Catalogues.class),
                server.bean(UserCheck.class));
    }

    ConsumerSetup setup() {
        return setup;
    }

    void useMode(Catalogue catalogue, String mode) {
        if (!served(catalogue).settings().mode().equals(mode)) {
            catalogues.replace(setup.settingsIn(catalogue.name(), mode));
        }
    }

    /** A credential for the caller whom {@code values} name, who may use every tool, and is local unless the backend vouches. */
    String credentialFor(Catalogue catalogue, Placeholders values) {
        String user = values.valueOf(StateUse.USER);
        Caller caller = catalogue.hasOrganizations()
                ? new Caller(
                        catalogue.name(),
                        values.valueOf(StateUse.ORGANIZATION),
                        user,
                        Caller.ScopeType.ORGANIZATION,
                        Scope.ALL)
                : Caller.user(catalogue.name(), user, Scope.ALL);
        Map<String, Set<String>> claims = new HashMap<>();
        catalogue.tools().stream()
                .flatMap(tool -> tool.requires().stream())
                .forEach(needed -> claims.computeIfAbsent(needed.claim(), absent -> new HashSet<>())
                        .addAll(needed.anyOf()));
        boolean isLocal = !catalogue.backend().issuesKeys()
                && ConsumerSetup.userHeaderOf(catalogue).isEmpty();
        return setup.caller().become((isLocal ? caller.asLocal() : caller).withClaims(claims));
    }

    Answer call(Catalogue catalogue, String credential, String tool, JsonNode arguments) {
        JsonNode params = Json.object().put("name", tool).set("arguments", arguments);
        return send(LoopbackClient.rpc(url, catalogue.name(), credential, "tools/call", params));
    }

    Answer get(String path, String credential) {
        return send(LoopbackClient.get(url + path, credential));
    }

    /** The scopes of a user whom an identity provider has signed in. */
    Answer admit(Catalogue catalogue, String user) {
        try {
            Caller admitted = users.admit(
                            Caller.user(catalogue.name(), user, Scope.ALL), served(catalogue), Trace.start())
                    .block();
            return new Answer(
                    200, Json.MAPPER.writeValueAsString(requireNonNull(admitted).scopes()));
        } catch (RequestRefusedException refused) {
            return new Answer(
                    refused.status(), Json.object().put("code", refused.code()).toString());
        }
    }

    private ServedCatalogue served(Catalogue catalogue) {
        return catalogues.named(catalogue.name()).orElseThrow();
    }

    private Answer send(HttpRequest.Builder request) {
        HttpResponse<String> response =
                client.send(request.timeout(Duration.ofMinutes(1)).build());
        return new Answer(response.statusCode(), response.body());
    }
}
