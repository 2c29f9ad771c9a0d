package dev.chartermcp.test;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Calls tools over HTTP, as a client does that cannot be asked questions, so nothing is confirmed first. It is immutable: choosing a caller or a
 * catalogue gives another tester.
 *
 * <p>The injected one calls the first catalogue as {@value #USER}, who may read and write. Where callers have
 * organisations, that user is of {@value #ORGANIZATION}, and sees all its data.
 */
public final class ToolTester {
    /** The user who calls unless another is named. */
    public static final String USER = "test-user";

    /** The caller's organisation unless another is named, in a catalogue that has them. */
    public static final String ORGANIZATION = "test-org";

    record Server(
            Catalogues catalogues, McpConnection connection, TestCredentials credentials, ScriptedBackend backend) {}

    private record Identity(
            @Nullable String organization,
            String user,
            boolean userScoped,
            Set<Scope> scopes,
            Map<String, Set<String>> claims) {}

    private final Server server;
    private final Catalogue catalogue;
    private final Identity identity;

    ToolTester(Server server) {
        this(server, server.catalogues().first().contract(), new Identity(null, USER, false, Scope.ALL, Map.of()));
    }

    private ToolTester(Server server, Catalogue catalogue, Identity identity) {
        this.server = server;
        this.catalogue = catalogue;
        this.identity = identity;
    }

    /** Calls the tools of the catalogue with this name. */
    public ToolTester catalogue(String name) {
        List<String> served =
                server.catalogues().all().stream().map(ServedCatalogue::name).toList();
        ServedCatalogue chosen = server.catalogues()
                .named(name)
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no catalogue \"%s\". %s".formatted(name, Nearest.didYouMean(name, served))));
        return new ToolTester(server, chosen.contract(), identity);
    }

    /** Calls as this user. */
    public ToolTester as(String user) {
        return with(new Identity(
                identity.organization(), valid(user), identity.userScoped(), identity.scopes(), identity.claims()));
    }

    /** Calls as this user of this organisation. A call then throws if the catalogue has no organisations. */
    public ToolTester as(String organization, String user) {
        return with(new Identity(
                valid(organization), valid(user), identity.userScoped(), identity.scopes(), identity.claims()));
    }

    /** Calls with a credential for the user's own data, and not the whole organisation's. */
    public ToolTester userScoped() {
        return with(new Identity(identity.organization(), identity.user(), true, identity.scopes(), identity.claims()));
    }

    /** Calls with a credential that may only read. */
    public ToolTester readOnly() {
        return with(new Identity(
                identity.organization(),
                identity.user(),
                identity.userScoped(),
                Set.of(Scope.READ),
                identity.claims()));
    }

    /** Calls as a user whose claim, such as {@code roles}, has these values. A tester has no claims until it is given some. */
    public ToolTester withClaim(String name, String... values) {
        Map<String, Set<String>> claims = new HashMap<>(identity.claims());
        claims.put(name, Set.copyOf(List.of(values)));
        return with(new Identity(
                identity.organization(), identity.user(), identity.userScoped(), identity.scopes(), claims));
    }

    /** Calls a tool with no arguments. */
    public ToolOutcome call(String tool) {
        return call(tool, Json.object());
    }

    /**
     * Calls a tool and waits for its answer. The test fails at once if the tool sent the backend a request that nothing
     * scripted.
     *
     * @param arguments JSON text, or a generated input, a map or a tree
     */
    public ToolOutcome call(String tool, Object arguments) {
        JsonNode response = send("tools/call", Json.object().put("name", tool).set("arguments", tree(tool, arguments)));
        server.backend().failOnUnscripted();
        return new ToolOutcome(tool, response);
    }

    /** The names that {@code tools/list} gives, in its order. */
    public List<String> toolNames() {
        JsonNode response = send("tools/list", Json.object());
        if (response.has("error")) {
            throw new AssertionError("tools/list failed with " + response.path("error"));
        }
        return response.at("/result/tools")
                .valueStream()
                .map(tool -> tool.path("name").asString())
                .toList();
    }

    /** A Bearer token for this tester's caller and catalogue, with which another client can reach an event route. */
    public String credential() {
        return server.credentials().issue(caller().withClaims(identity.claims()));
    }

    private JsonNode send(String method, JsonNode params) {
        return server.connection().send(catalogue.name(), credential(), method, params);
    }

    private Caller caller() {
        if (catalogue.hasOrganizations()) {
            return new Caller(
                    catalogue.name(),
                    Objects.requireNonNullElse(identity.organization(), ORGANIZATION),
                    identity.user(),
                    identity.userScoped() ? Caller.ScopeType.USER : Caller.ScopeType.ORGANIZATION,
                    identity.scopes());
        }
        if (identity.organization() != null) {
            throw new IllegalStateException(
                    "The callers of %s have no organisation. Use as(user).".formatted(catalogue.name()));
        }
        return Caller.user(catalogue.name(), identity.user(), identity.scopes());
    }

    private ToolTester with(Identity changed) {
        return new ToolTester(server, catalogue, changed);
    }

    private static String valid(String id) {
        if (!Caller.isValidId(id)) {
            throw new IllegalArgumentException("\"%s\" is not an id, which is %s.".formatted(id, Caller.VALID_ID));
        }
        return id;
    }

    private static JsonNode tree(String tool, Object arguments) {
        try {
            return Json.MAPPER.readTree(JsonValues.text(arguments));
        } catch (JacksonException e) {
            throw new IllegalArgumentException(
                    "The arguments for %s are not JSON: %s".formatted(tool, e.getOriginalMessage()), e);
        }
    }
}
