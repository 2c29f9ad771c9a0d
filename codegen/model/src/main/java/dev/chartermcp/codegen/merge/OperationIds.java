package dev.chartermcp.codegen.merge;

import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The places where a catalogue names its operations. */
final class OperationIds {
    private static final Map<String, String> JOBS = Map.of(
            "/backend",
            "healthOperation",
            "/backend/userCheck",
            "operation",
            "/backend/keys",
            "operation",
            "/backend/ownKey",
            "check");

    private OperationIds() {}

    static void rename(Version version, Map<String, String> ids) {
        Endpoint.in(version.openApi()).forEach(operation -> Renaming.field(operation.json(), "operationId", ids));
        version.namesIn(Version.TOOLS)
                .forEach(name -> Renaming.field(version.tool(name).path("backend"), "operationId", ids));
        JsonNode manifest = version.manifest();
        JOBS.forEach((holder, key) -> Renaming.field(manifest.at(holder), key, ids));
        Renaming.keys(manifest.at("/backend/credentials/operations"), ids);
        manifest.at("/backend/servers").forEach(server -> Renaming.elements(server.path("operations"), ids));
        manifest.path("apis").forEach(api -> {
            Renaming.elements(api.path("operations"), ids);
            JOBS.forEach((holder, key) -> Renaming.field(api.at(holder), key, ids));
        });
    }

    /** Whether the server itself calls the operation, to check the backend's health, a user or a key. */
    static boolean hasJob(JsonNode manifest, String id) {
        return JOBS.entrySet().stream()
                .anyMatch(job -> manifest.at(job.getKey())
                        .path(job.getValue())
                        .asString("")
                        .equals(id));
    }

    /** Takes their credentials and servers out of {@code manifest}. */
    static void forget(JsonNode manifest, Set<String> ids) {
        if (manifest.at("/backend/credentials/operations") instanceof ObjectNode taken
                && ids.stream().anyMatch(taken::has)
                && taken.remove(ids).isEmpty()) {
            manifest.at("/backend/credentials").asObject().remove("operations");
        }
        if (manifest.at("/backend/servers") instanceof ArrayNode servers && !servers.isEmpty()) {
            servers.removeIf(server -> server.path("operations") instanceof ArrayNode served
                    && !served.isEmpty()
                    && served.removeIf(id -> ids.contains(id.asString(""))).isEmpty());
            if (servers.isEmpty()) {
                manifest.path("backend").asObject().remove("servers");
            }
        }
    }
}
