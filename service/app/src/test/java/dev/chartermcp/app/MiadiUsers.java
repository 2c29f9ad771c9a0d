package dev.chartermcp.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.boot.standalone.Logging;
import dev.chartermcp.common.Hmac;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.server.ServerMain;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.TestClient;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Users of the embedded Miadi, who call its tools over HTTP. */
final class MiadiUsers implements AutoCloseable {
    private static final String HOOK_SECRET = "secret-of-the-hook";

    private final Charter charter;

    MiadiUsers(Path data, String sharedWriters) {
        Map<String, String> variables = new HashMap<>(Map.of(
                "PORT",
                "0",
                "DATA_DIR",
                data.toString(),
                "MIADI_SHARED_WRITERS",
                sharedWriters,
                "MIADI_WEBHOOK_SECRET",
                HOOK_SECRET));
        List.of("MAX", "GLOBAL", "TOOL").forEach(limit -> variables.put("RATE_LIMIT_" + limit, "1000000"));
        var launch = new Launch(ServerMain.class, variables, Map.of());
        Logging.configure("warn", Logging.Target.STDOUT);
        charter = new Charter(Charter.settings(launch), launch);
    }

    User named(String id) {
        return holding(charter.server()
                .bean(ServerKeys.class)
                .create("miadi", id, Scope.ALL)
                .block());
    }

    User developer() {
        return holding(DevKey.VALUE);
    }

    /** Delivers an event as GitHub would. */
    void deliver(String type) {
        byte[] signature =
                Hmac.sha256(HOOK_SECRET.getBytes(StandardCharsets.UTF_8), "{}".getBytes(StandardCharsets.UTF_8));
        Answer receipt = TestClient.of(charter.server().port())
                .at("/hooks/miadi/github")
                .with("X-GitHub-Event", type)
                .with("X-Hub-Signature-256", "sha256=" + HexFormat.of().formatHex(signature))
                .post("{}");
        assertThat(receipt.status()).as(receipt.text()).isEqualTo(200);
    }

    @Override
    public void close() {
        charter.close();
    }

    private User holding(String key) {
        return new User(TestClient.of(charter.server().port()).at("/mcp/miadi").as(key));
    }

    record User(TestClient client) {
        /** {@code arguments} are names and values in turn. */
        Answer call(String tool, Object... arguments) {
            ObjectNode given = Json.object();
            for (int i = 0; i < arguments.length; i += 2) {
                given.set((String) arguments[i], Json.MAPPER.valueToTree(arguments[i + 1]));
            }
            return client.call("miadi-" + tool, given);
        }

        JsonNode store(String key, Object value) {
            return call("store-memory", "key", key, "value", value).result();
        }

        String read(String key) {
            return call("get-memory", "key", key).result().path("value").asString();
        }

        /** The keys of a list of keys or of items, whose count must agree. */
        List<String> keys(String tool, Object... arguments) {
            JsonNode result = call(tool, arguments).result();
            List<String> keys = (result.has("keys") ? result.get("keys") : result.get("items"))
                    .valueStream()
                    .map(one -> (one.isObject() ? one.get("key") : one).asString())
                    .toList();
            assertThat(result.path("count").asInt()).isEqualTo(keys.size());
            return keys;
        }

        JsonNode register(String agentId, String type) {
            return call("register-agent", "agentId", agentId, "eventTypes", List.of(type))
                    .result();
        }

        List<String> events(String agentId) {
            JsonNode result = call("get-agent-events", "agentId", agentId).result();
            assertThat(result.path("agentId").asString()).isEqualTo(agentId);
            return result.path("events").findValuesAsString("type");
        }
    }
}
