package dev.chartermcp.codegen.merge;

import dev.chartermcp.codegen.choice.Candidate;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.edit.Trees;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Marks;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Merges three versions of a value. A change on one side holds. Where both changed it, a deletion of ours holds and so do
 * our words, each with a note, and anything else is a conflict. The order of keys and of a list's members is ours.
 */
record ValueMerge(Sides<Version> versions, Decisions decisions) {
    private static final JsonNode NONE = MissingNode.getInstance();

    /** These are for the author to choose, and no call fails for a difference in them. */
    private static final Set<String> WORDS = Set.of(
            "description", "title", "summary", "instructions", "example", "examples", "toolset", "tags", "version");

    /** These hold data, of which a mixture would be neither side's. */
    private static final Set<String> WHOLE = Set.of("default", "const", "example", "examples", "tags");

    /** Leaving one of these out is the same as leaving it empty. */
    private static final Set<String> COLLECTIONS = Set.of(
            "required",
            "parameters",
            "rename",
            "operations",
            "schemes",
            "servers",
            OperationContract.CREDENTIAL,
            OperationContract.SECRET_NAMES);

    /** Missing if the value is to be left out. {@code place} is where ours stands, and {@code name} what it is called there. */
    JsonNode merge(Sides<JsonNode> values, Source place, String name) {
        return merge(values, place, name, "");
    }

    /** {@code keyword} is the value's key, unless that is only the name of a property. */
    private JsonNode merge(Sides<JsonNode> values, Source place, String name, String keyword) {
        if (COLLECTIONS.contains(keyword)
                && values.stream().anyMatch(JsonNode::isContainer)
                && values.stream().anyMatch(JsonNode::isMissingNode)) {
            JsonNode empty = values.stream().anyMatch(JsonNode::isArray) ? Json.array() : Json.object();
            JsonNode merged = merge(values.map(value -> value.isMissingNode() ? empty : value), place, name, keyword);
            return merged.equals(empty)
                            && !values.ours().equals(empty)
                            && !(values.theirs().equals(empty) && values.base().isMissingNode())
                    ? NONE
                    : merged;
        }
        JsonNode ours = values.ours();
        if (!WHOLE.contains(keyword)
                && ours.isContainer()
                && ours.getNodeType() == values.theirs().getNodeType()) {
            if (ours.isObject()) {
                Sides<JsonNode> objects = values.map(value -> value.isObject() ? value : Json.object());
                return values.base().isObject()
                                && objects.map(ValueMerge::formOf).stream()
                                                .distinct()
                                                .count()
                                        > 1
                        ? acrossForms(objects, place, name)
                        : fields(objects, place, keyword);
            }
            Optional<JsonNode> list =
                    elements(values.map(value -> value.isArray() ? value : Json.array()), place, name, keyword);
            if (list.isPresent()) {
                return list.get();
            }
        }
        return whole(values, place.at(), name, keyword);
    }

    private JsonNode whole(Sides<JsonNode> values, Location at, String name, String keyword) {
        JsonNode ours = values.ours();
        JsonNode theirs = values.theirs();
        if (Trees.same(values.base(), theirs) || Trees.same(ours, theirs)) {
            return ours;
        }
        if ((keyword.equals(Marks.SECRET) && ours.booleanValue(false))
                || (keyword.equals(OperationContract.SECRET_NAMES) && !ours.isMissingNode())) {
            decisions.note(
                    "%s: This stays secret, though the description no longer suggests it. Remove the mark if it is not."
                            .formatted(at));
            return ours;
        }
        if (Trees.same(values.base(), ours) || keyword.equals(Candidate.DESCRIBED_AS)) {
            return theirs;
        }
        if (ours.isMissingNode() || WORDS.contains(keyword)) {
            decisions.note("%s: Kept your %s %s. The description now gives %s."
                    .formatted(at, ours.isMissingNode() ? "deletion of" : "own", name, Decisions.shown(theirs)));
            return ours;
        }
        return decisions.takesTheirs(
                        at,
                        "%s was %s. You have %s, and the description now gives %s."
                                .formatted(
                                        name,
                                        Decisions.shown(values.base()),
                                        Decisions.shown(ours),
                                        Decisions.shown(theirs)))
                ? theirs
                : ours;
    }

    private ObjectNode fields(Sides<JsonNode> objects, Source place, String keyword) {
        ObjectNode merged = Json.object();
        for (String key :
                Trees.union(objects.ours().propertyNames(), objects.theirs().propertyNames())) {
            JsonNode value = merge(
                    objects.map(object -> object.path(key)),
                    place.get(key),
                    '"' + key + '"',
                    keyword.equals("properties") ? "" : key);
            if (!value.isMissingNode()) {
                merged.set(key, value);
            }
        }
        return merged;
    }

    /** One side has written out a schema to which another refers, so they are compared as if all had. */
    private JsonNode acrossForms(Sides<JsonNode> schemas, Source place, String name) {
        Sides<JsonNode> flat = new Sides<>(
                versions.base().flattened(schemas.base()),
                versions.ours().flattened(schemas.ours()),
                versions.theirs().flattened(schemas.theirs()));
        if (Trees.same(schemas.base(), schemas.ours()) && Trees.same(flat.base(), flat.ours())) {
            return schemas.theirs();
        }
        if (Trees.same(flat.base(), flat.theirs())) {
            return schemas.ours();
        }
        if (flat.ours().path("$ref").isString()) {
            decisions.note("%s: Kept your reference for %s. The description now gives %s."
                    .formatted(place.at(), name, Decisions.shown(flat.theirs())));
            return schemas.ours();
        }
        return fields(flat, place, "");
    }

    private static String formOf(JsonNode schema) {
        return schema.path("$ref").isString() + "/"
                + (schema.path("allOf").isArray() ? schema.path("allOf").size() : 0);
    }

    /** Empty if their members cannot be told apart, by what they are or by where they stand. */
    private Optional<JsonNode> elements(Sides<JsonNode> lists, Source place, String name, String keyword) {
        boolean known = !keyword.equals("prefixItems")
                && !keyword.equals("allOf")
                && lists.stream()
                        .allMatch(list -> list.valueStream()
                                        .map(Trees::identity)
                                        .filter(id -> !(id instanceof ObjectNode) || !keyword.endsWith("Of"))
                                        .distinct()
                                        .count()
                                == list.size());
        if (!known && lists.stream().map(JsonNode::size).distinct().count() > 1) {
            return Optional.empty();
        }
        Sides<Map<Object, Integer>> indexes = lists.map(list -> {
            Map<Object, Integer> byKey = new LinkedHashMap<>();
            list.forEach(element -> byKey.put(known ? Trees.identity(element) : byKey.size(), byKey.size()));
            return byKey;
        });
        ArrayNode merged = Json.array();
        for (Object key : Trees.union(indexes.ours().keySet(), indexes.theirs().keySet())) {
            Sides<Integer> at = indexes.map(byKey -> byKey.getOrDefault(key, -1));
            JsonNode value = merge(
                    new Sides<>(
                            lists.base().path(at.base()),
                            lists.ours().path(at.ours()),
                            lists.theirs().path(at.theirs())),
                    place.get(String.valueOf(at.ours())),
                    "A member of " + name,
                    keyword.equals(OperationContract.SECRET_NAMES) && at.ours() >= 0 ? keyword : "");
            if (!value.isMissingNode()) {
                merged.add(value);
            }
        }
        return Optional.of(merged);
    }
}
