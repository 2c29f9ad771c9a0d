package dev.chartermcp.pact;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.chartermcp.boot.standalone.CharterServer;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.boot.standalone.Logging;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.core.auth.UserCheck;
import dev.chartermcp.core.backend.BackendAddress;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.EmbeddedBackends;
import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.pact.source.Interaction;
import dev.chartermcp.pact.source.PactJson;
import dev.chartermcp.pact.source.PactSource;
import dev.chartermcp.pact.source.Placeholders;
import dev.chartermcp.server.ServerMain;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestClock;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Makes each pact's calls on one real server, whose backends are Pact's mocks. */
class ConsumerTest {

    private static final String SERVICE_KEY = "service-key-of-the-tests";
    private static final MockBackends BACKENDS = new MockBackends();
    private static final TestClock CLOCK = new TestClock();

    private static CharterServer server;

    @BeforeAll
    static void startServer(@TempDir Path data) {
        Map<String, String> variables =
                new HashMap<>(Map.of("PORT", "0", "DATA_DIR", data.toString(), "TOOLS_ENABLED", "all"));
        Stream.of("MAX", "GLOBAL", "TOOL", "AI").forEach(limit -> variables.put("RATE_LIMIT_" + limit, "1000000"));
        Map<String, BackendAddress> addresses = new HashMap<>();
        for (PactSource source : Pacts.ALL) {
            variables.put(source.catalogue().backend().credentialSetting(), SERVICE_KEY);
            addresses.put(source.catalogue().name(), BACKENDS);
        }
        Logging.configure("error", Logging.Target.STDOUT);
        var launch = new Launch(ServerMain.class, variables, Map.of());
        server = launch.start(launch.settings(addresses.keySet()), new EmbeddedBackends(addresses), List.of(CLOCK));
    }

    @AfterAll
    static void stopServerAndWritePacts() throws IOException {
        server.close();
        for (PactSource source : Pacts.ALL) {
            new PactJson(source).writeInto(Path.of("target", "pacts"));
        }
    }

    @TestFactory
    Stream<DynamicNode> everyCallSendsWhatThePactSays() {
        return Pacts.forEachInteraction((source, interaction) -> interaction.calls().stream()
                .map(call -> dynamicTest(
                        interaction.name() + ", for "
                                + requireNonNullElse(call.tool(), requireNonNullElse(call.get(), "a sign-in")),
                        () -> check(source, interaction, call))));
    }

    @Test
    void aRequestThatDiffersFromThePactFails() {
        Interaction search = Pacts.named(Pacts.IGNITIONRAG, "search a collection");
        Interaction.Call otherQuery = Json.MAPPER.readValue("""
                {"tool": "search_collection", "arguments": {"collectionId": "$collectionId", "query": "rent", "limit": 3}}""", Interaction.Call.class);

        assertThatThrownBy(() -> check(Pacts.IGNITIONRAG, search, otherQuery)).hasMessageContaining("rent");
    }

    private static void check(PactSource source, Interaction interaction, Interaction.Call call) {
        // Far enough for the server to forget the keys that it has validated.
        CLOCK.advance(Duration.ofHours(1));
        BACKENDS.expect(
                source,
                Stream.of(call.before(), List.of(interaction.name()), call.after())
                        .flatMap(List::stream)
                        .map(name -> Pacts.named(source, name))
                        .toList());
        Answer answer;
        try {
            answer = call.admit() == null ? make(source, call) : admit(source, call.admit());
        } finally {
            assertThat(BACKENDS.finish()).as(interaction.name()).isEmpty();
        }

        assertThat(answer.status())
                .as(interaction.name() + ": " + answer.text())
                .isEqualTo(requireNonNullElse(call.status(), 200));
        if (call.result() != null) {
            assertHolds(
                    interaction.name() + ": " + answer.text(),
                    answer.result(),
                    source.examples().fill(call.result()));
        }
        if (call.error() != null) {
            assertThat(answer.errorCode()).as(interaction.name()).isEqualTo(call.error());
        }
        if (call.shows() != null) {
            assertThat(answer.text())
                    .as(interaction.name())
                    .contains(source.examples().fill(call.shows()));
        }
    }

    private static Answer make(PactSource source, Interaction.Call call) {
        Placeholders examples = source.examples();
        TestClient client = call.key() == null
                ? knownCaller(source, call)
                : TestClient.of(server.port()).as(examples.fill(call.key()));
        return call.tool() == null
                ? client.at(examples.fill(call.get())).get()
                : client.at(Endpoints.pathOf(source.catalogue().name()))
                        .call(call.tool(), examples.fill(requireNonNullElse(call.arguments(), Json.object())));
    }

    private static Answer admit(PactSource source, String user) {
        String catalogue = source.catalogue().name();
        Caller admitted = server.bean(UserCheck.class)
                .admit(
                        Caller.user(catalogue, source.examples().fill(user), Scope.ALL),
                        server.bean(Catalogues.class).named(catalogue).orElseThrow(),
                        Trace.start())
                .block();
        return new Answer(200, EmptyHttpHeaders.INSTANCE, Json.MAPPER.writeValueAsString(admitted.scopes()));
    }

    /** One whom the server can identify without asking the backend. Where it has no keys, that is the development user. */
    private static TestClient knownCaller(PactSource source, Interaction.Call call) {
        Map<String, String> examples = new HashMap<>(source.examples().values());
        call.as().forEach((name, value) -> examples.put(name, source.examples().fill(value)));
        String user = examples.getOrDefault("userId", "user");
        TestClient client = TestClient.of(server.port());
        return source.catalogue().backend().keys() == null
                ? client.as(DevKey.VALUE)
                : client.as(SERVICE_KEY)
                        .with("X-Organization-Id", examples.get("organizationId"))
                        .with("X-User-Id", user);
    }

    private static void assertHolds(String context, JsonNode actual, JsonNode part) {
        if (part.isObject()) {
            part.forEachEntry((name, value) -> assertHolds(name + " of " + context, actual.path(name), value));
        } else if (part.isArray()) {
            assertThat(actual.isArray() ? actual.size() : -1)
                    .as("size of " + context)
                    .isEqualTo(part.size());
            IntStream.range(0, part.size()).forEach(i -> assertHolds(context, actual.get(i), part.get(i)));
        } else {
            assertThat(actual.toString()).as(context).isEqualTo(part.toString());
        }
    }
}
