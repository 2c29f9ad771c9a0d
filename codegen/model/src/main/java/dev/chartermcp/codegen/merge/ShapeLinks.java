package dev.chartermcp.codegen.merge;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.edit.Trees;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Which shapes of two versions stand in the same places of the same operations. */
final class ShapeLinks {
    /** A shape of the earlier version and one of the later. */
    record Link(String earlier, String later) {}

    private final Version earlier;
    private final Version later;
    private final Map<Link, Integer> uses = new HashMap<>();

    ShapeLinks(Version earlier, Version later, IdentityHashMap<Endpoint, Endpoint> operations) {
        this.earlier = earlier;
        this.later = later;
        operations.forEach((one, other) -> compare(one.json(), other.json()));
    }

    /** Those that are likely to be one shape, from the surest. */
    List<Link> likely() {
        Map<Link, Integer> doubts = new HashMap<>();
        uses.keySet().forEach(link -> {
            JsonNode one = earlier.shape(link.earlier);
            JsonNode other = later.shape(link.later);
            if (Trees.same(withoutReferences(one), withoutReferences(other))) {
                doubts.put(link, 0);
            } else if (stemOf(link.earlier).equals(stemOf(link.later))) {
                doubts.put(link, 1);
            } else if (sharesMostProperties(one, other)) {
                doubts.put(link, 3);
            }
        });
        Map<String, List<String>> byStem =
                earlier.namesIn(Version.SHAPES).stream().collect(Collectors.groupingBy(ShapeLinks::stemOf));
        Set<String> placed = doubts.keySet().stream().map(Link::later).collect(Collectors.toSet());
        for (String name : later.namesIn(Version.SHAPES)) {
            for (String namesake : byStem.getOrDefault(stemOf(name), List.of())) {
                if (namesake.equals(name)) {
                    doubts.merge(new Link(name, name), 2, Math::min);
                } else if (!placed.contains(name) && sharesMostProperties(earlier.shape(namesake), later.shape(name))) {
                    doubts.putIfAbsent(new Link(namesake, name), 4);
                }
            }
        }
        return doubts.keySet().stream()
                .sorted(Comparator.<Link>comparingInt(link -> requireNonNull(doubts.get(link)))
                        .thenComparing(link -> !stemOf(link.earlier).equals(stemOf(link.later)))
                        .thenComparingInt(link -> -uses.getOrDefault(link, 0))
                        .thenComparing(link -> !link.earlier.equals(link.later))
                        .thenComparing(Link::earlier)
                        .thenComparing(Link::later))
                .toList();
    }

    /** Whether an operation that used the one now uses the other. */
    boolean isInUse(Link link) {
        return uses.containsKey(link);
    }

    /** Shapes of one name are numbered in the order in which they are met, so the number says nothing. */
    static String stemOf(String name) {
        return name.replaceFirst("\\d+$", "");
    }

    private void compare(JsonNode one, JsonNode other) {
        Optional<Link> link = Version.shapeOf(one)
                .flatMap(name -> Version.shapeOf(other).map(counterpart -> new Link(name, counterpart)));
        if (link.isPresent()) {
            JsonNode shape = earlier.shape(link.get().earlier);
            JsonNode counterpart = later.shape(link.get().later);
            if (shape.isObject() && counterpart.isObject() && uses.merge(link.get(), 1, Integer::sum) == 1) {
                compare(shape, counterpart);
            }
        } else if (one.isObject()) {
            one.forEachEntry((key, value) -> compare(value, other.path(key)));
        } else if (one.isArray() && other.isArray()) {
            Map<Object, JsonNode> named = new HashMap<>();
            other.valueStream()
                    .filter(element -> element.has("name"))
                    .forEach(element -> named.put(Trees.identity(element), element));
            for (int i = 0; i < one.size(); i++) {
                compare(
                        one.path(i),
                        one.path(i).has("name")
                                ? named.getOrDefault(Trees.identity(one.path(i)), MissingNode.getInstance())
                                : other.path(i));
            }
        }
    }

    private static JsonNode withoutReferences(JsonNode shape) {
        JsonNode copy = shape.deepCopy();
        copy.findParents("$ref").forEach(holder -> holder.asObject().remove("$ref"));
        return copy;
    }

    private static boolean sharesMostProperties(JsonNode one, JsonNode other) {
        JsonNode ones = one.path("properties");
        JsonNode others = other.path("properties");
        return ones.propertyNames().stream().filter(others::has).count() * 2 >= Math.max(ones.size(), others.size());
    }
}
