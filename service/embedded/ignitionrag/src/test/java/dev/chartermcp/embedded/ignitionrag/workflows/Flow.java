package dev.chartermcp.embedded.ignitionrag.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.JsonText;
import dev.chartermcp.embedded.ignitionrag.Reply;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.nodes.graph.Edge;
import dev.chartermcp.nodes.graph.Node;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A workflow that a test builds and runs over HTTP. JSON may be written with single quotes; a backtick gives one. */
public final class Flow {
    private final TenantClient client;
    private final ObjectNode body =
            json("{'name':'Flow','graph':{'nodes':[],'edges':[]}}").asObject();
    private String id;

    private Flow(TenantClient client) {
        this.client = client;
    }

    public static Flow of(TenantClient client) {
        return new Flow(client);
    }

    /** A manual trigger "start" and a response "end", not yet joined. */
    public static Flow manual(TenantClient client) {
        return of(client).node("start", "trigger.manual", "{}").node("end", "output.response", "{}");
    }

    /** One node, "it", between a manual trigger and a response. */
    public static Flow through(TenantClient client, String type, String config) {
        return manual(client).node("it", type, config).join("start it end");
    }

    public static JsonNode json(String text) {
        return Json.MAPPER.readTree(text.replace('\'', '"').replace('`', '\''));
    }

    public Flow node(String nodeId, String type, String config) {
        body.withArray("/graph/nodes")
                .add(Node.create(nodeId, type, nodeId, json(config).asObject()).json());
        return this;
    }

    /** Each path is node ids with spaces between them. "a:port" leaves by that port, and "port>b" enters by it. */
    public Flow join(String... paths) {
        ArrayNode edges = body.withArray("/graph/edges");
        for (String path : paths) {
            List<Matcher> steps = Arrays.stream(path.split(" ", -1))
                    .map(Pattern.compile("(?:(\\w+)>)?(\\w+)(?::(\\w+))?")::matcher)
                    .filter(Matcher::matches)
                    .toList();
            for (int i = 1; i < steps.size(); i++) {
                Matcher from = steps.get(i - 1);
                Matcher to = steps.get(i);
                edges.add(Edge.create("e" + edges.size(), from.group(2), from.group(3), to.group(2), to.group(1))
                        .json());
            }
        }
        return this;
    }

    public Flow with(String field, String value) {
        body.set(field, json(value));
        return this;
    }

    public String id() {
        if (id == null) {
            id = client.post("/workflows", body).ok().path("id").asString();
        }
        return id;
    }

    public JsonNode validation() {
        return client.post("/workflows/" + id() + "/validate", null).ok();
    }

    public Reply execute(String input) {
        return client.post("/workflows/" + id() + "/execute", JsonText.of(Map.of("input", json(input))));
    }

    /** Returns the execution's id. */
    public String start(String input) {
        return execute(input).ok().path("executionId").asString();
    }

    /** Returns the execution, once it has ended. */
    public JsonNode run(String input) {
        return await(start(input));
    }

    /** The response of a run that must complete. */
    public JsonNode result(String input) {
        JsonNode execution = run(input);
        assertThat(execution.path("status").asString()).as(execution.toString()).isEqualTo("completed");
        return execution.at("/output/result");
    }

    /** The error of a run that must fail with this code. */
    public String failure(String input, String code) {
        JsonNode execution = run(input);
        assertThat(execution.path("status").asString()).as(execution.toString()).isEqualTo("failed");
        assertThat(execution.path("errorCode").asString())
                .as(execution.toString())
                .isEqualTo(code);
        return execution.path("error").asString();
    }

    public JsonNode await(String executionId) {
        events(executionId);
        return execution(executionId);
    }

    public JsonNode execution(String executionId) {
        return client.get("/workflows/executions/" + executionId).ok();
    }

    /** Follows the event stream to its end. */
    public List<JsonNode> events(String executionId) {
        return client.get("/workflows/executions/" + executionId + "/events")
                .text()
                .lines()
                .filter(line -> line.startsWith("data:"))
                .map(line -> Json.MAPPER.readTree(line.substring("data:".length())))
                .toList();
    }

    public static void assertJson(JsonNode actual, String expected) {
        assertThat(actual.toString()).isEqualTo(json(expected).toString());
    }
}
