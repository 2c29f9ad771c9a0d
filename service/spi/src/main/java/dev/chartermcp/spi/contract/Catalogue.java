package dev.chartermcp.spi.contract;

import dev.chartermcp.common.Json;
import java.util.List;
import java.util.Objects;

/**
 * A set of tools over one backend.
 *
 * @param order the served catalogue with the lowest takes the root URL
 * @param port where the server listens, failing any setting, if this catalogue is first
 * @param endpoints more names to answer under {@code /mcp/}, beside the catalogue's own
 * @param modes the values of {@code PLATFORM_MODE} that it tells apart; often none
 * @param legacyRouteModes the modes in which {@code /mcp/tools/call} and its two siblings are served
 * @param overwriteIdentity whether an argument that says who is calling is replaced by the caller, where it would
 *     otherwise be refused for naming someone else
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
        List<String> legacyRouteModes,
        boolean overwriteIdentity,
        BackendContract backend,
        Defaults defaults,
        List<Toolset> toolsets,
        List<Tool> tools) {

    /** The mode of a catalogue that declares none. */
    public static final String NO_MODE = "";

    /** A group that settings can switch as one. An opt-in toolset is off unless it is named. */
    public record Toolset(String name, String description, boolean optIn) {}

    /**
     * What holds for this catalogue where the operator has set nothing. A limit is per minute, and 0 is none.
     *
     * @param corsOrigins the browser origins allowed in production
     */
    public record Defaults(int rateLimitGlobal, int rateLimitTool, int rateLimitAi, List<String> corsOrigins) {}

    /** Where the generator leaves a catalogue on the class path. */
    public static String resourceName(String name) {
        return "META-INF/charter/" + name + "/catalogue.json";
    }

    public static Catalogue load(String name) {
        var json = Catalogue.class.getClassLoader().getResourceAsStream(resourceName(name));
        return Json.MAPPER.readValue(Objects.requireNonNull(json, resourceName(name)), Catalogue.class);
    }
}
