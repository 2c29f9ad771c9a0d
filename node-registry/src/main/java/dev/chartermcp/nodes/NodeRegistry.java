package dev.chartermcp.nodes;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.SchemaProblem;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Problem;
import dev.chartermcp.nodes.graph.RefusedException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The node types of one platform mode, read from the contracts. */
public final class NodeRegistry {

    private static final String MODES = "x-modes";
    private static final String SECRET = "x-secret";
    private static final List<String> CATEGORY_ORDER =
            List.of("trigger", "llm", "rag", "evaluate", "tool", "logic", "transform", "output");

    private final String mode;
    private final Map<String, NodeDefinition> definitions = new LinkedHashMap<>();
    private final Map<String, SchemaCheck> checks = new ConcurrentHashMap<>();
    private final Set<String> otherModeFields = new HashSet<>();
    private final Set<String> secretFields = new HashSet<>();

    /** {@code nodes} is an array of definitions, as the generator writes it. It is copied. */
    public NodeRegistry(JsonNode nodes, String mode) {
        this.mode = mode;
        nodes.deepCopy()
                .valueStream()
                .map(json -> Json.MAPPER.treeToValue(json, NodeDefinition.class))
                .sorted(Comparator.comparing(
                                (NodeDefinition definition) -> CATEGORY_ORDER.indexOf(definition.category()))
                        .thenComparing(NodeDefinition::type))
                .forEach(definition -> {
                    applyMarks(definition);
                    definitions.put(definition.type(), definition);
                });
    }

    /** The nodes that the build left on the class path for {@code catalogue}. It blocks, so keep the result. */
    public static NodeRegistry load(String catalogue, String mode) {
        String resource = "/META-INF/charter/" + catalogue + "/nodes.json";
        InputStream json = NodeRegistry.class.getResourceAsStream(resource);
        if (json == null) {
            throw new IllegalArgumentException(
                    "The class path has no nodes for the catalogue %s: %s is missing.".formatted(catalogue, resource));
        }
        return new NodeRegistry(Json.MAPPER.readTree(json), mode);
    }

    /** By category, from triggers to outputs, then by name. */
    public List<NodeDefinition> definitions() {
        return List.copyOf(definitions.values());
    }

    public Optional<NodeDefinition> find(String type) {
        return Optional.ofNullable(definitions.get(type));
    }

    /** The definition of {@code type}. Otherwise throws {@link RefusedException} with the nearest names. */
    public NodeDefinition require(String type) {
        return find(type).orElseThrow(() -> new RefusedException(List.of(unknownType(type))));
    }

    public Problem unknownType(String type) {
        return new Problem(
                "UNKNOWN_NODE_TYPE",
                "\"%s\" is not a node type in the registry.".formatted(type),
                "The nearest types are %s; list_node_types has them all."
                        .formatted(String.join(", ", Nearest.to(type, definitions.keySet(), 3))));
    }

    /** How {@code config} breaks the schema of its type. */
    public List<SchemaProblem> schemaProblems(NodeDefinition definition, ObjectNode config) {
        return checks.computeIfAbsent(definition.type(), unused -> new SchemaCheck(definition.configSchema()))
                .problems(config);
    }

    /** A problem if {@code field} belongs to another platform mode. */
    public Optional<Problem> otherMode(String field) {
        if (!otherModeFields.contains(field)) {
            return Optional.empty();
        }
        return Optional.of(new Problem(
                "FIELD_NOT_AVAILABLE",
                "config.%s is not available in %s mode.".formatted(field, mode),
                "Leave it out: the platform chooses the model."));
    }

    /** A problem if this field of a node's config holds a model provider's key. */
    public Optional<Problem> providerKey(String type, String field, JsonNode value) {
        boolean known =
                find(type).filter(definition -> definition.hasField(field)).isPresent();
        return ProviderKeys.inValue(value) || (!known && ProviderKeys.byName(field, value))
                ? Optional.of(ProviderKeys.problem("config." + field))
                : Optional.empty();
    }

    /** The graph as a caller may see it: no secrets, provider keys or fields of another mode. Never store it. */
    public Graph shown(Graph graph) {
        return graph.with(graph.nodes().stream().map(this::shown).toList(), graph.edges());
    }

    private Node shown(Node node) {
        ObjectNode config = node.config();
        boolean hidden = config.properties()
                .removeIf(field -> secretFields.contains(field.getKey())
                        || otherModeFields.contains(field.getKey())
                        || providerKey(node.type(), field.getKey(), field.getValue())
                                .isPresent());
        return (hidden ? node.withConfig(config) : node).pinnedWhereItIs();
    }

    /** A mark holds for its field name in every type, so that it also covers types that the registry lacks. */
    private void applyMarks(NodeDefinition definition) {
        ObjectNode fields = definition.configSchema().withObjectProperty("properties");
        for (String name : List.copyOf(fields.propertyNames())) {
            ObjectNode field = fields.withObjectProperty(name);
            JsonNode modes = field.remove(MODES);
            if (modes != null
                    && modes.valueStream()
                            .noneMatch(offered -> offered.asString().equals(mode))) {
                otherModeFields.add(name);
                fields.remove(name);
                definition.example().remove(name);
            }
            if (field.path(SECRET).booleanValue(false)) {
                secretFields.add(name);
            }
            field.remove(SECRET);
        }
    }
}
