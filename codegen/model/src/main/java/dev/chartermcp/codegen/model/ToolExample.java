package dev.chartermcp.codegen.model;

import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Binding;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One of a tool's examples, with what it says of the interaction that a pact makes of it. Clients see none of that. */
public record ToolExample(ToolContract tool, Source source) {
    /** The keys that only a pact reads. */
    public static final List<String> PACT_KEYS = List.of("given", "fromState", "error", "optional");

    /**
     * An argument, or a value inside one, for which the provider state gives its own.
     *
     * @param source the entry of {@code fromState}
     * @param path the argument, and then the fields and indexes inside it
     * @param name what the state calls the value
     */
    public record StateValue(Source source, List<String> path, String name, JsonNode example) {}

    /** The backend's refusal, and if it is given, the code with which the tool then fails. */
    public record Failure(int status, @Nullable String code) {}

    public static List<ToolExample> of(ToolContract tool) {
        return tool.source().get("examples").elements().stream()
                .map(example -> new ToolExample(tool, example))
                .toList();
    }

    public String description() {
        return source.get("description").text();
    }

    public JsonNode arguments() {
        return source.get("arguments").value();
    }

    /** The provider state, if it names one. */
    public @Nullable String given() {
        return StringUtils.stripToNull(source.get("given").text());
    }

    public List<StateValue> fromState() {
        Source listed = source.get("fromState");
        return Stream.concat(
                        listed.elements().stream().map(entry -> stateValue(entry, entry.text(), null)),
                        listed.fields().entrySet().stream()
                                .map(entry -> stateValue(
                                        entry.getValue(),
                                        entry.getKey(),
                                        entry.getValue().text())))
                .toList();
    }

    /** Where an argument goes in the request. Empty if nowhere, or if the tool is not bound. */
    public Optional<Binding.Route> routeOf(String argument) {
        return Stream.ofNullable(tool.binding())
                .flatMap(binding -> binding.arguments().stream())
                .filter(route -> route.source().equals(argument))
                .findFirst();
    }

    /** Absent if the call succeeds. */
    public @Nullable Failure failure() {
        Source error = source.get("error");
        if (!error.exists()) {
            return null;
        }
        Source status = error.value().isObject() ? error.get("status") : error;
        return new Failure(
                status.value().intValue(0),
                error.has("code") ? error.get("code").text() : null);
    }

    /** Whether {@code optional} names the reply's field at {@code path}. */
    public boolean mayLack(List<String> path) {
        return source.get("optional").elements().stream()
                .anyMatch(entry -> pathIn(entry).equals(String.join(".", path)));
    }

    /** The field that an entry of {@code optional} names, with plain dots. */
    public static String pathIn(Source entry) {
        return entry.text().replace("\\.", ".");
    }

    private StateValue stateValue(Source entry, String place, @Nullable String name) {
        List<String> path = arguments().has(place) ? List.of(place) : List.of(place.split("\\.", -1));
        Source value = source.get("arguments");
        String lastField = place;
        for (String step : path) {
            lastField = value.value().isArray() ? lastField : step;
            value = value.get(step);
        }
        return new StateValue(entry, path, name == null ? lastField : name, value.value());
    }
}
