package dev.chartermcp.catalogues.ignitionrag.agents;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.McpServer;
import dev.chartermcp.common.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Merges what a caller says of an agent's MCP servers with what is stored. */
final class McpServers {
    private McpServers() {}

    static List<McpServer> of(Agent agent) {
        return requireNonNullElse(agent.getMcpServers(), List.of());
    }

    static boolean isAuthenticated(McpServer server) {
        return server.getToken() != null && !server.getToken().isEmpty();
    }

    /** The stored servers with {@code given} added, or merged into the one of its name. */
    static List<McpServer> attach(List<McpServer> stored, McpServer given) {
        if (named(given.getName(), stored).isEmpty()) {
            return Stream.concat(stored.stream(), Stream.of(given)).toList();
        }
        return stored.stream()
                .map(server -> server.getName().equals(given.getName()) ? merge(server, given) : server)
                .toList();
    }

    /** Only the given servers, each merged with the stored one of its name or, if it was renamed, of its URL. */
    static List<McpServer> replace(List<McpServer> stored, List<McpServer> given) {
        List<McpServer> unnamed = stored.stream()
                .filter(server -> named(server.getName(), given).isEmpty())
                .toList();
        return given.stream()
                .map(server -> named(server.getName(), stored)
                        .or(() -> unnamed.stream()
                                .filter(old -> old.getUrl().equals(server.getUrl()))
                                .findFirst())
                        .map(old -> merge(old, server))
                        .orElse(server))
                .toList();
    }

    private static Optional<McpServer> named(String name, List<McpServer> servers) {
        return servers.stream().filter(server -> server.getName().equals(name)).findFirst();
    }

    private static McpServer merge(McpServer stored, McpServer given) {
        ObjectNode fields = Json.MAPPER.valueToTree(stored);
        fields.setAll(Json.MAPPER.<ObjectNode>valueToTree(given));
        McpServer merged = Json.MAPPER.treeToValue(fields, McpServer.class);
        // A token that followed its server to a new address would be handed to whoever runs that address.
        return stored.getUrl().equals(given.getUrl()) ? merged : merged.token(given.getToken());
    }
}
