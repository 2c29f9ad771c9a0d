package dev.chartermcp.core.search;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds tools by everyday words, with no model. Any thread may search it, but neither that nor building it is for an event loop. */
public final class ToolIndex {
    private final Map<String, Operation> operations = new HashMap<>();
    private final List<Entry> entries = new ArrayList<>();
    private final Lexicon lexicon;

    /** {@code names} are all that it is called by, each as its letters and digits alone. */
    private record Entry(Tool tool, ToolText text, Set<String> names) {}

    private record Hit(Tool tool, boolean named, double score) {}

    /** {@code tools} are those of {@code catalogue} that may be found at all. */
    public ToolIndex(List<Tool> tools, String mode, Catalogue catalogue) {
        catalogue.backend().operations().forEach(operation -> operations.put(operation.id(), operation));
        // Most arguments, and their descriptions, recur in many tools.
        Map<String, List<String>> known = new HashMap<>();
        Map<String, String> stemOfWord = new HashMap<>();
        Function<String, List<String>> stems = text -> known.computeIfAbsent(
                text,
                absent -> Words.of(text).stream()
                        .filter(word -> !Vocabulary.ENGLISH.is("filler", word))
                        .map(word -> stemOfWord.computeIfAbsent(word, Stem::of))
                        .toList());
        for (Tool tool : tools) {
            Operation operation = operationOf(tool);
            var text = new ToolText(tool, requireNonNull(tool.listings().get(mode)), operation, stems);
            entries.add(new Entry(tool, text, namesOf(tool, operation)));
        }
        lexicon = new Lexicon(entries.stream().map(Entry::text).toList());
    }

    /** The best of the tools {@code inView}, best first. One that the query names outright comes before all others. */
    public List<Tool> search(String query, Predicate<Tool> inView, int limit) {
        var ranking = new Ranking(Query.of(Word.in(query, lexicon::lacks)), lexicon);
        String name = plain(query);
        return entries.stream()
                .filter(entry -> inView.test(entry.tool()))
                .map(entry -> new Hit(entry.tool(), entry.names().contains(name), ranking.scoreOf(entry.text())))
                .filter(hit -> hit.named() || hit.score() > 0)
                .sorted(Comparator.comparing((Hit hit) -> hit.tool().name().equals(query.strip()))
                        .thenComparing(Hit::named)
                        .thenComparingDouble(Hit::score)
                        .reversed())
                .limit(limit)
                .map(Hit::tool)
                .toList();
    }

    /** Absent if a handler implements the tool. */
    @Nullable
    Operation operationOf(Tool tool) {
        return tool.binding() == null ? null : operations.get(tool.binding().operationId());
    }

    private static Set<String> namesOf(Tool tool, @Nullable Operation operation) {
        return Stream.of(
                        Stream.of(tool.name()),
                        tool.aliases().stream().map(Tool.Alias::name),
                        Stream.ofNullable(operation)
                                .flatMap(own -> Stream.of(own.id(), ToolText.routeOf(own), own.path())))
                .flatMap(names -> names)
                .map(ToolIndex::plain)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toSet());
    }

    /** What a path's variables are called does not count, but its first slash does: "issues" is a word, and no path. */
    private static String plain(String name) {
        String words = String.join("", Words.of(name.replaceAll("\\{[^{}]*}", " 0 ")));
        return name.strip().startsWith("/") ? "/" + words : words;
    }
}
