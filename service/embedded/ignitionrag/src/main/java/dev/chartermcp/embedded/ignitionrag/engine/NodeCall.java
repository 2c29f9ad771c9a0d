package dev.chartermcp.embedded.ignitionrag.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.graph.Node;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** One run of one node: the values at its inputs, read as the types that the ports declare. */
public final class NodeCall {
    private static final String QUERY = "query";

    private final Run run;
    private final Frame frame;
    private final Node node;
    private final ObjectNode config;
    private final ObjectNode inputs;

    NodeCall(Run run, Frame frame, Node node, ObjectNode config, ObjectNode inputs) {
        this.run = run;
        this.frame = frame;
        this.node = node;
        this.config = config;
        this.inputs = inputs;
    }

    public RunContext context() {
        return run.context();
    }

    public Tenant tenant() {
        return context().tenant();
    }

    public String nodeId() {
        return node.id();
    }

    public <T> T config(Class<T> type) {
        return Json.MAPPER.treeToValue(config, type);
    }

    /** A config field as the graph has it, before any default; a missing node if it is absent or null. */
    public JsonNode given(String field) {
        return node.config().hasNonNull(field) ? config.path(field) : MissingNode.getInstance();
    }

    public boolean has(String port) {
        return inputs.has(port);
    }

    public JsonNode value(String port) {
        if (!has(port)) {
            throw NodeFailure.because(
                    "MISSING_INPUT", "No value reached the input %s. Connect a node to it.".formatted(port));
        }
        return inputs.get(port);
    }

    /** The {@code query} input or, where that is not connected, the query in the run's input. */
    public String query() {
        return text(QUERY, has(QUERY) ? value(QUERY) : context().scope().path("input"));
    }

    public Optional<String> optionalQuery() {
        return has(QUERY) || context().scope().path("input").hasNonNull(QUERY)
                ? Optional.of(query())
                : Optional.empty();
    }

    public String text(String port) {
        return text(port, value(port));
    }

    public List<JsonNode> list(String port) {
        JsonNode list = field(port, value(port), JsonNode::isArray);
        if (!list.isArray()) {
            throw wrong(port, "a list", value(port));
        }
        return list.valueStream().toList();
    }

    /** Bare strings count as passages too. */
    public List<Passage> documents() {
        return list(Port.DOCUMENTS).stream().map(NodeCall::passage).toList();
    }

    public List<String> documentTexts() {
        return documents().stream()
                .map(passage -> requireNonNull(passage.getContent()))
                .toList();
    }

    /** The names that templates, expressions and scripts can read: the inputs, and those of the run and the loop. */
    public ObjectNode scope() {
        return context().scope().setAll(frame.loopScope()).setAll(inputs);
    }

    /** Tells the run's caller of something that does not fail this node. */
    public void warn(String warning) {
        run.warn(node + ": " + warning);
    }

    public void emitToken(String token) {
        run.listener().token(node, token);
    }

    /** Runs this loop's body for one item, and returns what the nodes at the end of the body gave. */
    public List<JsonNode> runPass(JsonNode item, int index) {
        return run.pass(node, frame.pass(node, item, index));
    }

    private static String text(String port, JsonNode value) {
        JsonNode text = field(port, value, JsonNode::isString);
        if (!text.isValueNode() || text.isNull() || text.asString().isBlank()) {
            throw wrong(port, "text that is not empty", value);
        }
        return text.asString();
    }

    /** From an object, the field named like the port, or else its only field of the wanted kind. */
    private static JsonNode field(String port, JsonNode value, Predicate<JsonNode> wanted) {
        if (!value.isObject()) {
            return value;
        }
        List<JsonNode> candidates = value.has(port)
                ? List.of(value.get(port))
                : value.valueStream().filter(wanted).toList();
        return candidates.size() == 1 ? candidates.get(0) : value;
    }

    private static Passage passage(JsonNode item) {
        if (item.isString()) {
            return new Passage().content(item.stringValue());
        }
        ApiException notAPassage = wrong(Port.DOCUMENTS, "passages, each a string or an object with content", item);
        if (!item.path("content").isString()) {
            throw notAPassage;
        }
        try {
            return Json.MAPPER.treeToValue(item, Passage.class);
        } catch (JacksonException wronglyTyped) {
            throw notAPassage;
        }
    }

    private static ApiException wrong(String port, String wanted, JsonNode got) {
        String found = got.isObject()
                ? got.propertyNames().stream().limit(10).collect(joining(", ", "an object with the fields [", "]"))
                : "a value of type " + got.getNodeType().name().toLowerCase(Locale.ROOT);
        return NodeFailure.because(
                "INVALID_NODE_INPUT",
                "The input %1$s needs %2$s, alone or in an object's %1$s field, but got %3$s."
                        .formatted(port, wanted, found));
    }
}
