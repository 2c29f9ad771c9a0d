package dev.chartermcp.catalogues.ignitionrag;

import dev.chartermcp.common.Json;
import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.graph.Problem;
import dev.chartermcp.nodes.graph.RefusedException;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.ToolException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The way to the node registry of the mode in force. */
public final class Registry {
    private static final Map<String, NodeRegistry> BY_MODE = new ConcurrentHashMap<>();

    private Registry() {}

    /** Runs {@code work} with the registry, and turns the registry's refusals into tool errors. */
    public static <T> Mono<T> use(ToolContext context, Function<NodeRegistry, Mono<T>> work) {
        return Mono.fromSupplier(() -> BY_MODE.computeIfAbsent(context.mode(), Registry::load))
                // Its first use reads from the class path.
                .subscribeOn(Schedulers.boundedElastic())
                .flatMap(work)
                .onErrorMap(RefusedException.class, refusal -> toolError(refusal.problems()));
    }

    private static NodeRegistry load(String mode) {
        return NodeRegistry.load("ignitionrag", mode);
    }

    private static ToolException toolError(List<Problem> problems) {
        Problem first = problems.get(0);
        if (problems.size() == 1) {
            return new ToolException(first.type(), first.message(), first.fix());
        }
        return new ToolException(
                first.type(),
                "There are %d problems, and nothing was changed. The first: %s"
                        .formatted(problems.size(), first.message()),
                "Each problem is listed with its fix. Correct them all, then call again.",
                Json.object().set("problems", Json.MAPPER.valueToTree(problems)));
    }
}
