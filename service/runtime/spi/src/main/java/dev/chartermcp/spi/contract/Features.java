package dev.chartermcp.spi.contract;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a catalogue offers beside its tools. Each part is built on tools, so it has their policy, scope and redaction.
 * The meta-schemas in {@code contracts/meta} describe every field.
 */
public record Features(
        List<Resource> resources,
        List<Prompt> prompts,
        List<Completion> completions,
        List<Task> tasks,
        List<View> views) {
    public static final Features NONE = new Features(List.of(), List.of(), List.of(), List.of(), List.of());

    /** {@code {{name}}} in a prompt's messages. */
    public static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

    private static final Pattern URI_VARIABLE = Pattern.compile("\\{(\\w+)}");

    /** The result of a read-only tool, under a URI whose variables are that tool's arguments. */
    public record Resource(String name, String title, String description, String uri, String mimeType, String tool) {
        public List<String> variables() {
            return URI_VARIABLE
                    .matcher(uri)
                    .results()
                    .map(variable -> variable.group(1))
                    .toList();
        }
    }

    /** Messages with placeholders. It is offered only to a caller who may use all of {@code tools}. */
    public record Prompt(
            String name,
            String title,
            String description,
            List<String> tools,
            List<Argument> arguments,
            JsonNode messages) {}

    /**
     * One of a prompt's arguments.
     *
     * @param fallback stands in for it; absent if it is required
     * @param question put to the user before falling back, if the client can ask
     */
    public record Argument(
            String name,
            String description,
            @Nullable String fallback,
            @Nullable String question) {}

    /**
     * Where the values of every prompt argument or URI variable called {@code name} come from.
     *
     * @param items the array in the tool's result
     * @param value the property of an item that is the value
     * @param label the property by which people know the item
     */
    public record Completion(String name, String tool, String items, String value, String label) {}

    /**
     * How a call of the tool {@code name} is followed to its end.
     *
     * @param when arguments that the call must have for it to become a task
     * @param start the tool that starts the work and answers with its {@code id}
     * @param id the result property of {@code start}, and the argument of {@code poll} and {@code cancel}
     */
    public record Task(
            String name,
            Map<String, JsonNode> when,
            String start,
            String id,
            String poll,
            @Nullable String cancel) {
        public Task {
            start = Objects.requireNonNullElse(start, name);
        }
    }
}
