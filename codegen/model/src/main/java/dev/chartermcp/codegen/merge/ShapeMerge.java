package dev.chartermcp.codegen.merge;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.chartermcp.codegen.edit.Trees;
import dev.chartermcp.codegen.scaffold.Wording;
import dev.chartermcp.codegen.source.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Merges shapes/. A shape keeps the name that it has in the folder, since tools and Java refer to it by that. */
final class ShapeMerge {
    private final Sides<Version> versions;

    /** For each of their shapes, those of the base whose place it has taken without their name. */
    private final Map<String, List<String>> forerunners = new HashMap<>();

    /** Renames shapes in the base and in theirs, so that one shape has one name in all three. */
    ShapeMerge(
            Sides<Version> versions,
            IdentityHashMap<Endpoint, Endpoint> baseToOurs,
            IdentityHashMap<Endpoint, Endpoint> baseToTheirs) {
        this.versions = versions;
        followOurNames(new ShapeLinks(versions.base(), versions.ours(), baseToOurs));
        nameTheirs(new ShapeLinks(versions.base(), versions.theirs(), baseToTheirs));
    }

    /**
     * Brings the shapes of {@code merged}, whose other files are complete, up to date.
     *
     * @return those that the description no longer has, and that stay
     */
    List<String> mergeInto(Version merged, ValueMerge values, Function<String, Source> places) {
        Version base = versions.base();
        Version ours = versions.ours();
        Version theirs = versions.theirs();
        Set<String> succeeded = new HashSet<>();
        for (String name : theirs.namesIn(Version.SHAPES)) {
            JsonNode shape = theirs.shape(name);
            for (String source : Iterables.concat(List.of(name), forerunners.getOrDefault(name, List.of()))) {
                if (base.shape(source).isObject() && ours.shape(source).isObject()) {
                    // An edit that does not fit a copy is not lost, since the original still has it.
                    boolean isCopy =
                            !source.equals(name) && theirs.shape(source).isObject();
                    ValueMerge merge = isCopy
                            ? new ValueMerge(versions, new Decisions(place -> Optional.of(Decisions.Side.THEIRS)))
                            : values;
                    shape = merge.merge(
                            new Sides<>(base.shape(source), ours.shape(source), shape),
                            places.apply(Version.shapeFile(source)),
                            source);
                    succeeded.add(source);
                }
            }
            merged.files().put(Version.shapeFile(name), shape);
        }
        List<String> gone = base.namesIn(Version.SHAPES).stream()
                .filter(name -> theirs.shape(name).isMissingNode())
                .toList();
        Set<String> unneeded = gone.stream()
                .filter(name -> succeeded.contains(name) || Trees.same(base.shape(name), ours.shape(name)))
                .collect(Collectors.toSet());
        Collection<JsonNode> others = Maps.filterKeys(merged.files(), file -> !file.startsWith(Version.SHAPES))
                .values();
        Set<String> kept = merged.shapesUsedBy(
                others,
                ours.namesIn(Version.SHAPES).stream()
                        .filter(name -> !unneeded.contains(name))
                        .toList());
        merged.namesIn(Version.SHAPES).stream()
                .filter(name -> !kept.contains(name))
                .forEach(name -> merged.files().remove(Version.shapeFile(name)));

        Set<String> used = merged.shapesUsedBy(others, List.of());
        Set<String> wereUsed = ours.shapesUsedBy(
                Maps.filterKeys(ours.files(), file -> !file.startsWith(Version.SHAPES))
                        .values(),
                List.of());
        List<String> staying =
                gone.stream().filter(name -> merged.shape(name).isObject()).toList();
        staying.stream()
                .filter(name -> wereUsed.contains(name) && !used.contains(name) && !unneeded.contains(name))
                .forEach(name -> values.decisions()
                        .note("%s: No operation uses this shape any more. It stays, since you edited it."
                                .formatted(places.apply(Version.shapeFile(name)).at())));
        return staying;
    }

    private void followOurNames(ShapeLinks links) {
        Map<String, String> names = new HashMap<>();
        for (ShapeLinks.Link link : links.likely()) {
            if (links.isInUse(link)
                    && versions.ours().shape(link.earlier()).isMissingNode()
                    && versions.base().shape(link.later()).isMissingNode()
                    && !names.containsValue(link.later())) {
                names.putIfAbsent(link.earlier(), link.later());
            }
        }
        versions.base().renameShapes(names);
    }

    private void nameTheirs(ShapeLinks links) {
        List<ShapeLinks.Link> likely = links.likely();
        Map<String, String> names = new HashMap<>();
        Set<String> continued = new HashSet<>();
        for (ShapeLinks.Link link : likely) {
            if (!names.containsKey(link.later()) && continued.add(link.earlier())) {
                names.put(link.later(), link.earlier());
            }
        }
        Set<String> fresh =
                Set.copyOf(Sets.difference(Set.copyOf(versions.theirs().namesIn(Version.SHAPES)), names.keySet()));
        Set<String> taken = Stream.of(versions.base(), versions.ours())
                .flatMap(version -> version.namesIn(Version.SHAPES).stream())
                .map(Wording::keyOf)
                .collect(Collectors.toSet());
        List<String> clashing = fresh.stream()
                .sorted()
                .filter(name -> taken.contains(Wording.keyOf(name)))
                .toList();
        fresh.forEach(name -> taken.add(Wording.keyOf(name)));
        for (String name : clashing) {
            int n = 2;
            while (!taken.add(Wording.keyOf(ShapeLinks.stemOf(name) + n))) {
                n++;
            }
            names.put(name, ShapeLinks.stemOf(name) + n);
        }
        for (ShapeLinks.Link link : likely) {
            String name = names.getOrDefault(link.later(), link.later());
            boolean isFirstForANewShape = fresh.contains(link.later()) && !forerunners.containsKey(name);
            if (isFirstForANewShape || (links.isInUse(link) && !continued.contains(link.earlier()))) {
                forerunners.computeIfAbsent(name, unused -> new ArrayList<>()).add(link.earlier());
            }
        }
        versions.theirs().renameShapes(names);
    }
}
