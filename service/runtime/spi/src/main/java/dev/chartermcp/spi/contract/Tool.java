package dev.chartermcp.spi.contract;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One tool's contract.
 *
 * @param needsTenant false if the service key may call it without naming an organisation
 * @param requires its toolset's and its own, all of which a caller must meet
 * @param ai whether it counts against the limit for AI tools
 * @param aliases retired names that still work but are not listed
 * @param inputSchema the full schema that the server enforces, {@link Marks} included
 * @param outputSchema likewise; absent for a tool that returns content blocks
 * @param listings its entry in {@code tools/list}, for each mode that offers it
 * @param binding absent if a handler class implements it
 */
public record Tool(
        String name,
        String toolset,
        Scope scope,
        boolean readOnly,
        boolean destructive,
        boolean needsTenant,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<Requirement> requires,

        boolean ai,
        List<Alias> aliases,
        JsonNode inputSchema,
        @Nullable JsonNode outputSchema,
        Map<String, JsonNode> listings,
        List<Example> examples,
        @Nullable Binding binding) {

    /** Whether the caller's claims let it know of this tool. Every way to list, find or run a tool asks this. */
    public boolean isOpenTo(Caller caller) {
        return requires.isEmpty() || requires.stream().allMatch(one -> one.isMetBy(caller.claims()));
    }

    /** A retired name. {@code arguments} maps its argument names to the current ones, where they differ. */
    public record Alias(String name, Map<String, String> arguments) {}

    public record Example(String description, JsonNode arguments) {}
}
