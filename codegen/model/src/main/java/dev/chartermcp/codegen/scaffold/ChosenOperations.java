package dev.chartermcp.codegen.scaffold;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.chartermcp.codegen.choice.Candidate;
import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.description.Description;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The part of an API that is chosen. Names are given over the whole API, so that none depends on the choice. */
final class ChosenOperations {
    private final ForeignApi api;
    private final Map<String, String> toolNames = new HashMap<>();
    private final List<OperationContract> operations;
    private final SortedMap<String, String> skipped = new TreeMap<>();
    private final Predicate<Location> concerns;

    ChosenOperations(Description description, ForeignApi api, Choice choice) {
        this.api = api;
        Set<String> taken = new HashSet<>();
        api.operations().stream()
                .collect(Collectors.groupingBy(OperationContract::path, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(ofPath -> ofPath.forEach(operation ->
                        toolNames.put(operation.id(), Wording.claim(Wording.toolName(operation.id()), taken))));
        skipped.putAll(api.skipped());
        skipped.putAll(description.skipped());

        Map<String, Candidate> byLabel = new HashMap<>();
        skipped.keySet().forEach(label -> byLabel.put(label, unread(label)));
        api.asRead().forEach((label, operation) -> byLabel.put(label, Candidate.of(toolName(operation), operation)));
        Set<String> chosen = Set.copyOf(
                Maps.filterValues(byLabel, choice.among(byLabel.values())::test).keySet());

        skipped.keySet().retainAll(chosen);
        operations = api.operations().stream()
                .filter(operation -> chosen.contains(ForeignApi.label(operation)))
                .toList();
        concerns = choice.isAll()
                ? place -> true
                : placesOf(Maps.filterKeys(api.asRead(), chosen::contains).values(), description.references())
                        ::contains;
    }

    List<OperationContract> operations() {
        return operations;
    }

    /** The reason for each chosen operation that can have no tool. */
    SortedMap<String, String> skipped() {
        return skipped;
    }

    String toolName(OperationContract operation) {
        return toolNames.getOrDefault(operation.id(), Wording.toolName(operation.id()));
    }

    /** Whether {@code note} is about a chosen operation. A repeated key may have hidden one. */
    boolean isConcernedBy(Diagnostic note) {
        return note.rule() == Rule.DUPLICATE_KEY || concerns.test(note.at());
    }

    /** The slips that were mended in them, each with its place. */
    List<String> repairs() {
        return api.repairs().stream()
                .filter(repair -> concerns.test(repair.at()))
                .map(repair -> repair.at() + ": " + repair.note())
                .toList();
    }

    /** What could not be read is known only by its label: a path, a method and a path, or a webhook's name. */
    private static Candidate unread(String label) {
        String first = StringUtils.substringBefore(label, ' ');
        String rest = StringUtils.substringAfter(label, ' ');
        if (label.startsWith("/")) {
            return new Candidate(List.of(), List.of(), "", label);
        }
        return first.equals("webhook")
                ? new Candidate(List.of(rest), List.of(), "", "")
                : new Candidate(List.of(), List.of(), first, rest);
    }

    /** Every place in the description that these operations have, or refer to. */
    private static Set<Location> placesOf(Collection<OperationContract> operations, References references) {
        Set<Location> places = new HashSet<>();
        Schema.everyPartOf(operations.stream().flatMap(OperationContract::schemas))
                .forEach(part -> places.add(part.at()));
        Set<Source> seen = Sets.newIdentityHashSet();
        Deque<Source> waiting = new ArrayDeque<>();
        operations.forEach(operation -> waiting.add(operation.source()));
        while (!waiting.isEmpty()) {
            Source source = waiting.remove();
            if (seen.add(source)) {
                places.add(source.at());
                waiting.addAll(source.fields().values());
                waiting.addAll(source.elements());
                if (source.isReference()) {
                    references
                            .target(source.get("$ref"), new Findings())
                            .ifPresent(target -> waiting.add(target.source()));
                }
            }
        }
        return places;
    }
}
