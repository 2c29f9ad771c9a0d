package dev.chartermcp.spi.contract;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.chartermcp.common.Json;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A set of tools over one backend: one immutable snapshot, wherever it was read from.
 *
 * @param order the served catalogue with the lowest takes the root URL
 * @param port where the server listens, failing any setting, if this catalogue is first
 * @param endpoints more names to answer under {@code /mcp/}, beside the catalogue's own
 * @param modes the platform modes that it tells apart; often none
 * @param legacyRouteModes the modes in which {@code /mcp/tools/call} and its two siblings are served
 * @param modeSetting the variable that chooses among the modes
 * @param tenancy as declared; by default callers have organisations only where the backend issues keys
 * @param overwriteIdentity whether an argument that says who is calling is replaced by the caller, where it would
 *     otherwise be refused for naming someone else
 * @param apis the ways to reach its backend, of which the first is the catalogue as it is; none if there is only one
 * @param listing how its tools are presented, failing any setting
 * @param tools in listing order
 */
public record Catalogue(
        String name,
        String title,
        String version,
        String instructions,
        int order,
        int port,
        List<String> endpoints,
        List<String> modes,
        String modeSetting,
        List<String> legacyRouteModes,
        @Nullable Tenancy tenancy,
        boolean overwriteIdentity,
        BackendContract backend,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<BackendApi> apis,

        Defaults defaults,
        Listing listing,
        List<Toolset> toolsets,
        List<Tool> tools,
        Features features) {

    /** The mode of a catalogue that declares none. */
    public static final String NO_MODE = "";

    /** Whose data a caller reaches, and who shares the server's memory and backend places. */
    public enum Tenancy {
        @JsonProperty("organization")
        ORGANIZATION,
        @JsonProperty("user")
        USER
    }

    /** Whether {@code tools/list} has every tool, or a few that search for the others and call them. */
    public enum Listing {
        @JsonProperty("all")
        ALL,
        @JsonProperty("search")
        SEARCH
    }

    /** A group that settings can switch as one. An opt-in toolset is off unless it is named. */
    public record Toolset(String name, String description, boolean optIn) {}

    /**
     * What holds for this catalogue where the operator has set nothing. A limit is per minute, and 0 is none.
     *
     * @param corsOrigins the browser origins allowed in production
     */
    public record Defaults(int rateLimitGlobal, int rateLimitTool, int rateLimitAi, List<String> corsOrigins) {}

    /** Whether callers belong to organisations. */
    public boolean hasOrganizations() {
        return tenancy == null ? backend.issuesKeys() : tenancy == Tenancy.ORGANIZATION;
    }

    /** Whether the caller over stdio is named by a key, where otherwise a user's id is enough. */
    public boolean needsKeyOverStdio() {
        return backend.issuesKeys() || hasOrganizations();
    }

    /** The same with other tools. A feature that is built on a tool which it lacks is offered to nobody. */
    public Catalogue withTools(List<Tool> others) {
        return with(tenancy, backend, apis, others);
    }

    /** The same through one of its {@link #apis}, which is then its only one. Any other name is a {@link java.util.NoSuchElementException}. */
    public Catalogue through(String apiName) {
        BackendApi api = apis.stream()
                .filter(one -> one.name().equals(apiName))
                .findFirst()
                .orElseThrow();
        return api.equals(apis.get(0))
                ? with(tenancy, backend, List.of(api), tools)
                : with(api.tenancy(), api.backendOf(this), List.of(api), api.toolsOf(this));
    }

    private Catalogue with(
            @Nullable Tenancy tenancy, BackendContract backend, List<BackendApi> apis, List<Tool> tools) {
        return new Catalogue(
                name,
                title,
                version,
                instructions,
                order,
                port,
                endpoints,
                modes,
                modeSetting,
                legacyRouteModes,
                tenancy,
                overwriteIdentity,
                backend,
                apis,
                defaults,
                listing,
                toolsets,
                tools,
                features);
    }

    /** The tools bound to it, and those with a handler that are named after it, as one that replaces a binding is. */
    public Stream<Tool> toolsOn(Operation operation) {
        return tools.stream()
                .filter(tool -> tool.binding() == null
                        ? lettersOf(tool.name()).endsWith(lettersOf(operation.id()))
                        : tool.binding().operationId().equals(operation.id()));
    }

    private static String lettersOf(String name) {
        return name.replaceAll("[-_.]", "").toLowerCase(Locale.ROOT);
    }

    /** What stands for {@code <NAME>_} in the settings of the catalogue {@code name}. */
    public static String settingPrefix(String name) {
        return variableOf(name) + "_";
    }

    static String variableOf(String words) {
        return words.replace('-', '_').toUpperCase(Locale.ROOT);
    }

    /** Where the generator leaves a catalogue on the class path. */
    public static String resourceName(String name) {
        return "META-INF/charter/" + name + "/catalogue.json";
    }

    /** The catalogue as the build left it on the class path. It blocks. */
    public static Catalogue load(String name) {
        return load(name, Catalogue.class.getClassLoader());
    }

    public static Catalogue load(String name, ClassLoader loader) {
        var json = loader.getResourceAsStream(resourceName(name));
        return Json.MAPPER.readValue(Objects.requireNonNull(json, resourceName(name)), Catalogue.class);
    }
}
