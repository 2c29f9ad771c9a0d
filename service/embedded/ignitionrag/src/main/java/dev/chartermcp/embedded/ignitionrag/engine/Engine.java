package dev.chartermcp.embedded.ignitionrag.engine;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Variables;
import dev.chartermcp.common.schema.SchemaProblem;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Problem;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.validation.GraphValidator;
import dev.chartermcp.nodes.validation.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Checks and runs graphs, with one executor for each node type of the registry. */
@Component
public final class Engine {
    private final NodeRegistry registry;
    private final Map<String, NodeExecutor<?>> executors = new HashMap<>();

    Engine(Variables variables, List<NodeExecutor<?>> all) {
        registry = NodeRegistry.load(
                "ignitionrag", variables.choice("PLATFORM_MODE", "license", List.of("license", "saas")));
        all.forEach(executor -> executors.put(executor.type().id(), executor));
        List<String> missing = Stream.of(NodeType.values())
                .map(NodeType::id)
                .filter(type -> !executors.containsKey(type))
                .toList();
        if (!missing.isEmpty()) {
            throw new IllegalStateException("These node types need a NodeExecutor: " + missing);
        }
    }

    public NodeRegistry registry() {
        return registry;
    }

    /** The registry's verdict, and what the executors foresee for the nodes whose config fits its schema. */
    public Verdict validate(Tenant tenant, Program program) {
        Verdict verdict = new GraphValidator(registry)
                .validate(program.graph(), program.workflow().getDefaultCollectionId());
        List<Problem> errors = new ArrayList<>(verdict.errors());
        List<Problem> warnings = new ArrayList<>(verdict.warnings());
        for (Node node : program.graph().nodes()) {
            NodeExecutor<?> executor = executors.get(node.type());
            if (executor != null) {
                ObjectNode config = unchecked(program, node);
                if (schemaProblem(node, config).isEmpty()) {
                    executor.inspect(new Preflight(tenant, program, node, config, errors, warnings));
                }
            }
        }
        return new Verdict(errors, warnings);
    }

    /** Runs a valid program from {@code entries} on this thread, and returns its output or throws {@link NodeFailure}. */
    public ObjectNode run(RunContext context, List<Node> entries, RunListener listener) {
        return new Run(this, context, entries, listener).toEnd();
    }

    /** A node's config with its defaults, or nothing if it does not fit its schema. */
    public <T> Optional<T> config(Program program, Node node, Class<T> type) {
        ObjectNode config = unchecked(program, node);
        return schemaProblem(node, config).isPresent()
                ? Optional.empty()
                : Optional.of(Json.MAPPER.treeToValue(config, type));
    }

    /** Validation lets an unknown type or a foreign config pass, so the node that has one fails when it is reached. */
    ObjectNode config(Program program, Node node) {
        if (registry.find(node.type()).isEmpty()) {
            Problem unknown = registry.unknownType(node.type());
            throw NodeFailure.because(unknown.type(), unknown.message() + " " + unknown.fix());
        }
        ObjectNode config = unchecked(program, node);
        schemaProblem(node, config).ifPresent(problem -> {
            throw NodeFailure.because("INVALID_CONFIG", "config." + problem.message());
        });
        return config;
    }

    NodeExecutor<?> executor(Node node) {
        return requireNonNull(executors.get(node.type()), node.type());
    }

    private ObjectNode unchecked(Program program, Node node) {
        return registry.require(node.type())
                .effectiveConfig(node, program.workflow().getDefaultCollectionId());
    }

    private Optional<SchemaProblem> schemaProblem(Node node, ObjectNode config) {
        return registry.schemaProblems(registry.require(node.type()), config).stream()
                .findFirst();
    }
}
