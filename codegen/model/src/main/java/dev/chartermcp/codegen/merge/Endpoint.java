package dev.chartermcp.codegen.merge;

import dev.chartermcp.codegen.choice.Candidate;
import dev.chartermcp.codegen.load.OperationLoader;
import dev.chartermcp.codegen.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An operation as one version of backend.openapi.yaml has it.
 *
 * @param id its operationId when it was read
 * @param method in upper case
 */
record Endpoint(String id, String method, String path, ObjectNode json) {
    private static final String PATHS = "paths";

    static List<Endpoint> in(JsonNode openApi) {
        List<Endpoint> all = new ArrayList<>();
        openApi.path(PATHS).forEachEntry((path, item) -> {
            BiConsumer<String, JsonNode> add = (method, json) -> {
                if (json.path("operationId").isString()) {
                    all.add(new Endpoint(
                            json.path("operationId").asString(),
                            method.toUpperCase(Locale.ROOT),
                            path,
                            json.asObject()));
                }
            };
            item.forEachEntry(add);
            item.path(OperationLoader.OTHER_METHODS).forEachEntry(add);
        });
        return all;
    }

    String label() {
        return method + " " + path;
    }

    /** The names of its variables are never sent, and nor is a fragment. */
    String route() {
        return method + " " + StringUtils.substringBefore(path, '#').replaceAll("\\{[^{}]*}", "{}");
    }

    /** Its operationId in the description. Import numbers those that meet there, in their order. */
    String describedId() {
        return json.path(Candidate.DESCRIBED_AS).path("operationId").asString(id);
    }

    Source placeIn(Source openApi) {
        Source item = openApi.get(PATHS).get(path);
        return (hasOwnKey() ? item : item.get(OperationLoader.OTHER_METHODS)).get(key());
    }

    /** Whether its place was free. */
    boolean addTo(ObjectNode openApi) {
        return holderIn(openApi).putIfAbsent(key(), json) == null;
    }

    /** Its path stays, even if that has no other operation. */
    void removeFrom(ObjectNode openApi) {
        if (holderIn(openApi).without(key()).isEmpty()) {
            openApi.withObjectProperty(PATHS).withObjectProperty(path).remove(OperationLoader.OTHER_METHODS);
        }
    }

    private ObjectNode holderIn(ObjectNode openApi) {
        ObjectNode item = openApi.withObjectProperty(PATHS).withObjectProperty(path);
        return hasOwnKey() ? item : item.withObjectProperty(OperationLoader.OTHER_METHODS);
    }

    private String key() {
        return hasOwnKey() ? method.toLowerCase(Locale.ROOT) : method;
    }

    private boolean hasOwnKey() {
        return OperationLoader.hasOwnKey(method);
    }
}
