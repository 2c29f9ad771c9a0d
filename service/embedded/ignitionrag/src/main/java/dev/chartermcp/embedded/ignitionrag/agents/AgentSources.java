package dev.chartermcp.embedded.ignitionrag.agents;

import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.AgentResource;
import dev.chartermcp.embedded.ignitionrag.stored.Lists;
import java.util.List;
import java.util.stream.Stream;

/** Where an agent looks things up: its collection and its further resources. */
public final class AgentSources {
    private AgentSources() {}

    public static List<String> collectionIds(Agent agent) {
        return Stream.concat(Stream.ofNullable(agent.getCollectionId()), ids(agent, "collection"))
                .distinct()
                .toList();
    }

    public static List<String> connectorIds(Agent agent) {
        return ids(agent, "data_connector").distinct().toList();
    }

    private static Stream<String> ids(Agent agent, String type) {
        return Lists.orEmpty(agent.getResources()).stream()
                .filter(resource -> resource.getType().equals(type))
                .map(AgentResource::getId);
    }
}
