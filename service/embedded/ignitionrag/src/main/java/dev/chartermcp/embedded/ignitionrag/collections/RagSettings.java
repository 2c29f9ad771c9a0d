package dev.chartermcp.embedded.ignitionrag.collections;

import dev.chartermcp.api.ignitionrag.model.RagConfig;
import dev.chartermcp.common.Json;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A collection's retrieval config over the defaults, so that every setting has a value. */
public final class RagSettings {
    private static final JsonNode DEFAULTS =
            Json.MAPPER.readTree(RagSettings.class.getResourceAsStream("/default-rag-config.json"));

    private final JsonNode chosen;
    private final JsonNode all;

    RagSettings(JsonNode chosen) {
        this.chosen = chosen;
        this.all = merged(DEFAULTS, chosen);
    }

    public RagSettings with(RagConfig changes) {
        return new RagSettings(merged(chosen, Json.MAPPER.valueToTree(changes)));
    }

    /** Whether one of the feature flags is on. */
    public boolean uses(String feature) {
        return all.path("features").required(feature).asBoolean();
    }

    public double alpha() {
        return all.at("/hybridSearch/alpha").asDouble();
    }

    public double k1() {
        return all.at("/hybridSearch/bm25/k1").asDouble();
    }

    public double b() {
        return all.at("/hybridSearch/bm25/b").asDouble();
    }

    public double rrfK() {
        return all.at("/hybridSearch/rrf/k").asDouble();
    }

    public Optional<String> rerankingProvider() {
        return all.at("/reranking/provider").stringValueOpt();
    }

    /** How many passages a search gives when its caller does not say. */
    public int results() {
        return all.at(uses("reranking") ? "/reranking/topN" : "/retrieval/topK").asInt();
    }

    /** Empty if answers are to carry no citations. */
    public Optional<String> citationFormat() {
        return uses("citations") ? all.at("/llm/citationFormat").stringValueOpt() : Optional.empty();
    }

    public RagConfig whole() {
        return Json.MAPPER.treeToValue(all, RagConfig.class);
    }

    String chosenJson() {
        return chosen.toString();
    }

    private static JsonNode merged(JsonNode base, JsonNode changes) {
        if (!(base instanceof ObjectNode object) || !changes.isObject()) {
            return changes;
        }
        ObjectNode result = object.deepCopy();
        changes.forEachEntry((name, value) -> result.set(name, merged(base.path(name), value)));
        return result;
    }
}
