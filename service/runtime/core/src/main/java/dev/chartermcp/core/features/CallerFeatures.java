package dev.chartermcp.core.features;

import dev.chartermcp.mcp.Dialogue;
import dev.chartermcp.mcp.Tasks;
import dev.chartermcp.mcp.ToolCall;
import dev.chartermcp.mcp.ToolResult;
import dev.chartermcp.spi.contract.Features;
import io.modelcontextprotocol.modern.server.feature.McpAsyncPromptRepository;
import io.modelcontextprotocol.modern.server.feature.McpAsyncResourceRepository;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import reactor.core.publisher.Mono;

/** The part of a catalogue's features whose tools one caller may use. */
public record CallerFeatures(Features features, CallerTools tools) {
    public Optional<McpAsyncResourceRepository> resources() {
        return offered(features.resources(), resource -> tools.offers(resource.tool()))
                .map(offered -> new Resources(offered, completions(), tools));
    }

    public Optional<McpAsyncPromptRepository> prompts(Dialogue dialogue) {
        return offered(features.prompts(), prompt -> prompt.tools().stream().allMatch(tools::offers))
                .map(offered -> new Prompts(offered, completions(), dialogue));
    }

    public Optional<Tasks> tasks() {
        return backendTasks().map(Tasks.class::cast);
    }

    /** The call as a task, if it is one. */
    public Optional<Mono<ToolResult>> startTask(ToolCall call) {
        return backendTasks().flatMap(tasks -> tasks.start(call));
    }

    private Optional<BackendTasks> backendTasks() {
        return offered(
                        features.tasks(),
                        task -> tools.offers(task.name()) && tools.permits(task.start()) && tools.permits(task.poll()))
                .map(offered -> new BackendTasks(offered, tools));
    }

    private Completions completions() {
        return new Completions(features.completions(), tools);
    }

    /** A catalogue that declares none of a kind lacks the capability; a caller who may use none gets an empty list. */
    private static <T> Optional<List<T>> offered(List<T> declared, Predicate<T> usable) {
        return declared.isEmpty()
                ? Optional.empty()
                : Optional.of(declared.stream().filter(usable).toList());
    }
}
